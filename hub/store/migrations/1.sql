-- Times are milliseconds since 1970. The comment after each table is read by MySQL alone, and
-- makes it compare names as SQLite does. A migration must be safe to run twice: MySQL cannot
-- undo half of one, and two hubs may start at once.

CREATE TABLE IF NOT EXISTS facts (
  name VARCHAR(64) NOT NULL PRIMARY KEY,
  fact TEXT NOT NULL
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

CREATE TABLE IF NOT EXISTS tokens (
  name VARCHAR(64) NOT NULL PRIMARY KEY,
  scope VARCHAR(16) NOT NULL,
  token VARCHAR(64) NOT NULL UNIQUE
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

CREATE TABLE IF NOT EXISTS cameras (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  grp VARCHAR(64) NOT NULL,
  url TEXT NOT NULL,
  rotation INTEGER NOT NULL,
  mirrored INTEGER NOT NULL,
  revoked INTEGER NOT NULL DEFAULT 0,
  token VARCHAR(64) UNIQUE,
  code VARCHAR(64) UNIQUE,
  code_ends BIGINT NOT NULL DEFAULT 0,
  hub VARCHAR(64) NOT NULL DEFAULT '',
  lease_ends BIGINT NOT NULL DEFAULT 0
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

CREATE TABLE IF NOT EXISTS phrasebooks (
  hash VARCHAR(64) NOT NULL PRIMARY KEY,
  name VARCHAR(64) NOT NULL,
  made BIGINT NOT NULL,
  size INTEGER NOT NULL,
  entries INTEGER NOT NULL
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

CREATE TABLE IF NOT EXISTS pieces (
  hash VARCHAR(64) NOT NULL,
  piece INTEGER NOT NULL,
  content LONGBLOB NOT NULL,
  PRIMARY KEY (hash, piece)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

CREATE TABLE IF NOT EXISTS rollouts (
  grp VARCHAR(64) NOT NULL,
  serial BIGINT NOT NULL,
  hash VARCHAR(64) NOT NULL,
  size INTEGER NOT NULL,
  signature BLOB NOT NULL,
  back BIGINT NOT NULL,
  PRIMARY KEY (grp, serial)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

CREATE TABLE IF NOT EXISTS takes (
  id VARCHAR(64) NOT NULL,
  counter VARCHAR(64) NOT NULL,
  signer VARCHAR(64) NOT NULL,
  arabic TEXT NOT NULL,
  english TEXT NOT NULL,
  speech TEXT NOT NULL,
  kind VARCHAR(16) NOT NULL,
  made BIGINT NOT NULL,
  motion LONGBLOB,
  PRIMARY KEY (id, counter),
  UNIQUE (counter, id)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

CREATE TABLE IF NOT EXISTS signers (
  name VARCHAR(64) NOT NULL PRIMARY KEY,
  held INTEGER NOT NULL
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

CREATE TABLE IF NOT EXISTS counters (
  name VARCHAR(64) NOT NULL PRIMARY KEY,
  seen BIGINT NOT NULL,
  report TEXT NOT NULL
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

CREATE TABLE IF NOT EXISTS counts (
  counter VARCHAR(64) NOT NULL,
  run VARCHAR(64) NOT NULL,
  day INTEGER NOT NULL,
  sure BIGINT NOT NULL,
  unsure BIGINT NOT NULL,
  again BIGINT NOT NULL,
  PRIMARY KEY (counter, run, day)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;

CREATE TABLE IF NOT EXISTS sentences (
  counter VARCHAR(64) NOT NULL,
  id VARCHAR(64) NOT NULL,
  made BIGINT NOT NULL,
  ends BIGINT NOT NULL,
  arabic TEXT NOT NULL,
  PRIMARY KEY (counter, id)
) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;
