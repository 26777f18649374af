-- What has been revoked or deleted, by a digest or an id, so that nothing brings it back.
CREATE TABLE IF NOT EXISTS erasures (
  kind VARCHAR(16) NOT NULL,
  subject VARCHAR(160) NOT NULL,
  made BIGINT NOT NULL,
  PRIMARY KEY (kind, subject)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

-- Who gave an order and why, and for a trial its counters as JSON.
CREATE TABLE IF NOT EXISTS rollout_notes (
  grp VARCHAR(64) NOT NULL,
  serial BIGINT NOT NULL,
  action VARCHAR(16) NOT NULL,
  who VARCHAR(80) NOT NULL,
  name VARCHAR(64) NOT NULL,
  counters TEXT NOT NULL,
  PRIMARY KEY (grp, serial)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

-- What an operator has said of a counter.
CREATE TABLE IF NOT EXISTS places (
  counter VARCHAR(64) NOT NULL PRIMARY KEY,
  site VARCHAR(64) NOT NULL,
  note TEXT NOT NULL
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

-- Each change in what is wrong with a counter.
CREATE TABLE IF NOT EXISTS events (
  counter VARCHAR(64) NOT NULL,
  made BIGINT NOT NULL,
  causes VARCHAR(255) NOT NULL,
  detail TEXT NOT NULL,
  PRIMARY KEY (counter, made)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

-- Who did what.
CREATE TABLE IF NOT EXISTS journal (
  made BIGINT NOT NULL,
  id VARCHAR(32) NOT NULL,
  who VARCHAR(80) NOT NULL,
  action VARCHAR(32) NOT NULL,
  subject TEXT NOT NULL,
  PRIMARY KEY (made, id)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

-- Each day's figures as a counter last told them, in JSON, from which the totals are kept up.
CREATE TABLE IF NOT EXISTS days (
  counter VARCHAR(64) NOT NULL,
  source VARCHAR(64) NOT NULL,
  day VARCHAR(10) NOT NULL,
  tally MEDIUMTEXT NOT NULL,
  PRIMARY KEY (counter, source, day)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

-- The figures of each day, month and year, for the fleet, each site and each counter.
CREATE TABLE IF NOT EXISTS totals (
  scope VARCHAR(8) NOT NULL,
  name VARCHAR(64) NOT NULL,
  period VARCHAR(10) NOT NULL,
  visits BIGINT NOT NULL,
  heard BIGINT NOT NULL,
  by_sign BIGINT NOT NULL,
  by_choice BIGINT NOT NULL,
  by_gallery BIGINT NOT NULL,
  by_keyboard BIGINT NOT NULL,
  calls BIGINT NOT NULL,
  answered BIGINT NOT NULL,
  wait_seconds BIGINT NOT NULL,
  PRIMARY KEY (scope, name, period),
  UNIQUE (scope, period, name)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

-- The same for each entry, by month and by year.
CREATE TABLE IF NOT EXISTS entry_totals (
  scope VARCHAR(8) NOT NULL,
  name VARCHAR(64) NOT NULL,
  period VARCHAR(10) NOT NULL,
  entry VARCHAR(64) NOT NULL,
  spoken BIGINT NOT NULL,
  chosen BIGINT NOT NULL,
  retracted BIGINT NOT NULL,
  PRIMARY KEY (scope, name, period, entry)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;
