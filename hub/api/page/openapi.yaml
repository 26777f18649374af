openapi: 3.1.0
info:
  title: Bayan hub
  version: "1"
  license: { name: Apache-2.0, identifier: Apache-2.0 }
  description: |
    A refusal is a line of plain text that gives its cause, in Arabic for `Accept-Language: ar`. Times are milliseconds since 1970.

    Limits, at each hub: 50 requests a second for each token, camera and the login, in bursts of up
    to 200 (429); 2 files being read at once (429); a file of 64 MB (413) and 2 minutes (422); a
    frame of 1 MB and 1920x1080; a JSON body of 16 KB; 2 minutes for a body to arrive; and 10 wrong
    passwords a minute from one address (429).
servers: [{ url: / }]
security: [{ login: [] }, { token: [] }]

paths:
  /health:
    get:
      summary: Says whether this hub reaches its broker and database.
      security: []
      responses:
        "200": { $ref: "#/components/responses/Health" }
        "503": { $ref: "#/components/responses/Health" }
  /metrics:
    get:
      summary: Gives figures for Prometheus. The password of pages.monitor_password also opens it.
      responses:
        "200": { description: Prometheus's text format., content: { text/plain: {} } }
        default: { $ref: "#/components/responses/Refusal" }
  /pair:
    get:
      summary: Exchanges a pairing code, once, for its camera's token. Any earlier token ends, and so does a revocation.
      security: [{ code: [] }]
      responses:
        "200": { $ref: "#/components/responses/Token" }
        "303": { description: "Without `Accept: application/json`, the token is set as a cookie, and the camera's page follows." }
        default: { $ref: "#/components/responses/Refusal" }
  /authority.crt:
    get:
      summary: Gives the certificate that phones may install to trust the hub. It is there only if pages.certificate is auto.
      security: []
      responses:
        "200": { description: "The certificate, as DER.", content: { application/x-x509-ca-cert: {} } }
        default: { $ref: "#/components/responses/Refusal" }
  /api/hub:
    get:
      summary: Describes the hub that answers.
      responses:
        "200":
          description: The hub.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id: { type: string }
                  version: { type: string }
                  broker: { type: boolean, description: It is connected. }
                  cameras: { type: integer, description: How many it serves. }
                  capacity: { type: integer }
                  key: { type: string, description: The counters' fleet.key. }
                  signs: { type: boolean, description: It holds the private half of that key. }
                  authority: { type: boolean, description: It offers /authority.crt. }
                  training: { $ref: "#/components/schemas/Training" }
        default: { $ref: "#/components/responses/Refusal" }
  /api/recognise:
    post:
      summary: Says what is signed in a file, which is held only in memory. Nothing is spoken or counted.
      description: The one operation that a token of scope `recognise` opens.
      parameters:
        - $ref: "#/components/parameters/Group"
        - $ref: "#/components/parameters/Mirrored"
        - $ref: "#/components/parameters/FPS"
        - $ref: "#/components/parameters/Aspect"
      requestBody: { $ref: "#/components/requestBodies/Recording" }
      responses:
        "200":
          description: An answer for each segment, and none for a file with no signing.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Answer" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /api/figures:
    get:
      summary: Gives the figures of a month or a year, for the fleet, a site or a counter.
      parameters:
        - $ref: "#/components/parameters/Period"
        - $ref: "#/components/parameters/Site"
        - $ref: "#/components/parameters/Counter"
      responses:
        "200": { description: The figures., content: { application/json: { schema: { $ref: "#/components/schemas/Figures" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /api/figures.csv:
    get:
      summary: Gives one table of those figures.
      parameters:
        - $ref: "#/components/parameters/Period"
        - $ref: "#/components/parameters/Site"
        - $ref: "#/components/parameters/Counter"
        - { name: table, in: query, schema: { enum: [steps, entries, sites, counters], default: steps } }
      responses:
        "200": { description: "UTF-8, with the byte order mark that Excel needs.", content: { text/csv: {} } }
        default: { $ref: "#/components/responses/Refusal" }
  /api/log:
    get:
      summary: Gives up to 500 lines of who did what, newest first. They are kept for two years.
      parameters: [{ name: before, in: query, schema: { type: integer } }]
      responses:
        "200":
          description: The lines.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    made: { type: integer }
                    who: { type: string, description: "The name given at sign-in, or else an address, or `token` and a token's name." }
                    action: { type: string }
                    subject: { type: string, description: It is never a secret or a signer's name. }
        default: { $ref: "#/components/responses/Refusal" }
  /api/backup:
    get:
      summary: Gives a copy of the database without its sentences, for `bayan hub restore`.
      security: [{ login: [] }]
      responses:
        "200": { description: An SQLite file., content: { application/vnd.sqlite3: {} } }
        default: { $ref: "#/components/responses/Refusal" }

  /api/cameras:
    get:
      summary: Lists the remote cameras of all hubs.
      responses:
        "200":
          description: The cameras.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Camera" } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      summary: Adds a camera. A full hub answers 503, and a name that a camera or any counter has 409.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              additionalProperties: false
              properties:
                id: { $ref: "#/components/schemas/Name" }
                group: { $ref: "#/components/schemas/Name" }
                url: { type: string, description: "An rtsp, rtsps, http or https stream. None for a phone or laptop." }
                rotate: { enum: [0, 90, 180, 270] }
                mirrored: { type: boolean }
      responses:
        "200": { $ref: "#/components/responses/Pairing" }
        default: { $ref: "#/components/responses/Refusal" }
  /api/cameras/{id}:
    parameters: [$ref: "#/components/parameters/ID"]
    delete:
      summary: Deletes a camera with its history, and frees its name.
      responses: &done
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Refusal" }
    patch:
      summary: Changes the fields that are given. An address that is not given stays, with its password.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                group: { $ref: "#/components/schemas/Name" }
                url: { type: string }
                rotate: { enum: [0, 90, 180, 270] }
                mirrored: { type: boolean }
      responses: *done
  /api/cameras/{id}/resume:
    parameters: [$ref: "#/components/parameters/ID"]
    post:
      summary: Lifts a revocation, so that the camera's stream is read again.
      responses: *done
  /api/cameras/{id}/pairing:
    parameters: [$ref: "#/components/parameters/ID"]
    post:
      summary: Makes a new pairing code. A revoked camera stays so until the code is used.
      responses:
        "200": { $ref: "#/components/responses/Pairing" }
        default: { $ref: "#/components/responses/Refusal" }
  /api/cameras/{id}/token:
    parameters: [$ref: "#/components/parameters/ID"]
    delete:
      summary: Revokes a camera's token and code, and stops reading its stream.
      responses: *done
  /api/cameras/{id}/frames:
    parameters: [$ref: "#/components/parameters/ID"]
    post:
      summary: Sends a camera's next frame. Send 15 to 30 a second.
      description: Another camera's token gets 403, a full hub answers 503, and 409 says that another hub still serves it.
      security: &camera [{ camera: [] }, { cookie: [] }]
      parameters:
        - { name: at, in: query, schema: { type: integer }, description: When it was taken by the sender's clock. That times the motion. One that is overtaken is dropped. }
      requestBody: { required: true, content: { image/jpeg: {} } }
      responses: *done
  /api/camera:
    get:
      summary: Describes the camera whose token is given.
      security: *camera
      responses:
        "200": { description: The camera., content: { application/json: { schema: { $ref: "#/components/schemas/Camera" } } } }
        default: { $ref: "#/components/responses/Refusal" }

  /api/counters:
    get:
      summary: Lists every counter that has been heard, and every camera.
      parameters:
        - { name: days, in: query, schema: { type: integer, minimum: 1, maximum: 65535, default: 7 }, description: "Of the counts, in UTC, with today." }
        - { name: search, in: query, schema: { type: string }, description: "Part of a name, site, note, group or version, in any case." }
        - { name: group, in: query, schema: { type: string } }
        - { name: status, in: query, schema: { $ref: "#/components/schemas/Status" } }
      responses:
        "200":
          description: The counters, by name.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Counter" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /api/counters/{name}:
    parameters: [$ref: "#/components/parameters/Name"]
    get:
      summary: Describes a counter or a camera, with its last 100 changes of fault within 90 days.
      responses:
        "200":
          description: The counter.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Counter"
                  - { type: object, properties: { events: { type: array, items: { $ref: "#/components/schemas/Event" } } } }
        default: { $ref: "#/components/responses/Refusal" }
    patch:
      summary: Changes a counter's site or note. Its figures count under that site from now on.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties: { site: { type: string, maxLength: 64 }, note: { type: string, maxLength: 500 } }
      responses: *done
    delete:
      summary: Deletes a counter's report and history, and frees its name. One that is still up comes back.
      responses: *done
  /api/counters/{name}/test:
    parameters: [$ref: "#/components/parameters/Name"]
    post:
      summary: Names what keeps a counter from working. A camera's stream is tried afresh.
      responses:
        "200":
          description: >-
            A counter's own causes, or no-broker, or for a stream no-such-host, port-closed, unreachable, password,
            no-such-stream or not-video. There are none if it works.
          content: { application/json: { schema: { type: object, properties: { causes: { type: array, items: { type: string } } } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /api/counters/{name}/sentences:
    parameters: [$ref: "#/components/parameters/Name"]
    get:
      summary: Gives up to 1,000 stored sentences, newest first. There are none unless hub.sentence_days is set.
      parameters: [{ name: before, in: query, schema: { type: integer } }]
      responses:
        "200":
          description: The sentences.
          content:
            application/json:
              schema:
                type: array
                items: { type: object, properties: { id: { type: string }, made: { type: integer }, text: { type: string } } }
        default: { $ref: "#/components/responses/Refusal" }

  /api/takes:
    post:
      summary: Pools the landmarks of one sign, of up to 20 s. The video is not kept.
      parameters:
        - { name: consent, in: query, required: true, schema: { const: true }, description: The signer agreed to share it. }
        - { name: signer, in: query, required: true, schema: { type: string, maxLength: 64 } }
        - { name: text, in: query, required: true, schema: { type: string, maxLength: 500 } }
        - { name: english, in: query, schema: { type: string, maxLength: 500 } }
        - { name: speech, in: query, schema: { type: string, maxLength: 500 } }
        - { name: kind, in: query, schema: { enum: [sentence, word, letter, digit] } }
        - $ref: "#/components/parameters/Mirrored"
        - $ref: "#/components/parameters/FPS"
        - $ref: "#/components/parameters/Aspect"
      requestBody: { $ref: "#/components/requestBodies/Recording" }
      responses:
        "200":
          description: It is stored, or was already. One whose signer had it deleted stays deleted.
          content: { application/json: { schema: { type: object, properties: { id: { type: string } } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /api/signers:
    get:
      summary: Lists the signers of the pool.
      responses:
        "200":
          description: The signers, in the order in which they came.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    name: { type: string }
                    takes: { type: integer }
                    entries: { type: integer }
                    held: { type: [boolean, "null"], description: Out of training. The next training settles a null. }
        default: { $ref: "#/components/responses/Refusal" }
  /api/signers/{name}:
    parameters: [$ref: "#/components/parameters/Name"]
    get:
      summary: Names the versions that hold a person's takes or films, as an uploaded one may.
      responses:
        "200":
          description: Their names.
          content: { application/json: { schema: { type: object, properties: { versions: { type: array, items: { type: string } } } } } }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      summary: Deletes a signer's name and takes from the pool. Those takes are refused from then on, under any text or name.
      responses: *done
  /api/training:
    post:
      summary: Starts to add the pool to a group's phrasebook, as a new version. /api/hub, at the same hub, gives its progress.
      parameters: [$ref: "#/components/parameters/Group"]
      responses: *done
    delete:
      summary: Cancels this hub's training.
      responses: *done

  /api/phrasebooks:
    get:
      summary: Lists the versions, newest first.
      responses:
        "200":
          description: The versions.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Version" } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      summary: Adds a phrasebook file as a version. One that cannot be loaded gets 422.
      parameters:
        - { name: name, in: query, schema: { type: string, maxLength: 64 } }
        - { name: consent, in: query, schema: { type: boolean }, description: Needed if it holds takes that are not marked as shared. }
      requestBody: { required: true, content: { application/octet-stream: {} } }
      responses:
        "200": { description: The version., content: { application/json: { schema: { $ref: "#/components/schemas/Version" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /api/phrasebooks/{hash}:
    parameters: [$ref: "#/components/parameters/Hash"]
    get:
      summary: Gives a version's file.
      responses:
        "200": { description: The file., content: { application/zip: {} } }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      summary: Deletes a version that no group uses or would roll back to.
      responses: *done
  /api/phrasebooks/{hash}/comparison:
    parameters: [$ref: "#/components/parameters/Hash"]
    get:
      summary: Sets a version against a group's, on the takes of the held-out signers.
      parameters: [$ref: "#/components/parameters/Group"]
      responses:
        "200":
          description: The comparison.
          content:
            application/json:
              schema:
                type: object
                properties:
                  signers: { type: integer }
                  takes: { type: integer }
                  current: { $ref: "#/components/schemas/Score" }
                  candidate: { $ref: "#/components/schemas/Score" }
                  dropped: { type: array, items: { type: string }, description: The texts that only the group's has. }
                  added: { type: array, items: { type: string }, description: The texts that only the version has. }
        default: { $ref: "#/components/responses/Refusal" }
  /api/groups:
    get:
      summary: Gives each group's latest order.
      responses:
        "200":
          description: The orders.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Order" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /api/groups/{group}:
    parameters: &group [{ name: group, in: path, required: true, schema: { $ref: "#/components/schemas/Name" } }]
    get:
      summary: Gives a group's history.
      responses:
        "200":
          description: The group.
          content:
            application/json:
              schema:
                type: object
                properties:
                  history: { type: array, items: { $ref: "#/components/schemas/Order" }, description: Newest first. }
                  back: { type: string, description: "The name of the version that a rollback would bring, if any." }
        default: { $ref: "#/components/responses/Refusal" }
  /api/groups/{group}/rollout:
    parameters: *group
    post:
      summary: Self-tests a version, signs it, and rolls it out.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [phrasebook]
              additionalProperties: false
              properties:
                phrasebook: { type: string, description: Its hash. }
                accept: { type: boolean, description: "Without this, one that compares worse or drops entries gets 409, and so does a group that is not known." }
                only: { type: array, items: { type: string }, description: Some of the group's counters. It makes this a trial. }
      responses: &ordered
        "200": { description: The signed order., content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /api/groups/{group}/rollback:
    parameters: *group
    post:
      summary: Ends a trial, or else goes back one rollout, and from the first to the starter.
      responses: *ordered

  /api/tokens:
    get:
      summary: Lists the API's tokens, without their secrets.
      security: &login [{ login: [] }]
      responses:
        "200":
          description: The tokens.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Caller" } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      summary: Makes a token.
      security: *login
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Caller" } } } }
      responses:
        "200": { $ref: "#/components/responses/Token" }
        default: { $ref: "#/components/responses/Refusal" }
  /api/tokens/{name}:
    parameters: [$ref: "#/components/parameters/Name"]
    delete:
      summary: Revokes a token.
      security: *login
      responses: *done

components:
  securitySchemes:
    login: { type: http, scheme: basic, description: "hub.password, with any user name." }
    token: { type: http, scheme: bearer, description: From /api/tokens. }
    camera: { type: http, scheme: bearer, description: From /pair. }
    cookie: { type: apiKey, in: cookie, name: bayan-camera, description: "The same, in a browser." }
    code: { type: apiKey, in: query, name: code, description: "A pairing code, which lasts ten minutes." }
  parameters:
    ID: { name: id, in: path, required: true, schema: { $ref: "#/components/schemas/Name" } }
    Name: { name: name, in: path, required: true, schema: { type: string } }
    Hash: { name: hash, in: path, required: true, schema: { type: string } }
    Group: { name: group, in: query, schema: { type: string, default: default }, description: The group whose phrasebook is meant. }
    Period: { name: period, in: query, schema: { type: string }, description: "A month such as 2027-01, or a year. Without it, this month." }
    Site: { name: site, in: query, schema: { type: string }, description: A counter that has been given no site counts under its group. }
    Counter: { name: counter, in: query, schema: { type: string } }
    Mirrored: { name: mirrored, in: query, schema: { type: boolean, default: false }, description: "The pictures are flipped, as a selfie is." }
    FPS: { name: fps, in: query, schema: { type: number, default: 30 }, description: Of a landmark array. }
    Aspect: { name: aspect, in: query, schema: { type: number }, description: "Of the pictures behind a landmark array. Without it, it is judged from the face." }
  requestBodies:
    Recording:
      required: true
      description: An MP4, MOV, WebM, MKV, AVI, JPEG, PNG, WebP, BMP or NumPy file, which is told by its first bytes.
      content: { application/octet-stream: {} }
  responses:
    Refusal: { description: Its cause., content: { text/plain: { schema: { type: string } } } }
    Health:
      description: The faults, by part.
      content:
        application/json:
          schema:
            type: object
            properties: { ok: { type: boolean }, version: { type: string }, faults: { type: object, additionalProperties: { type: string } } }
    Token:
      description: The token, which the hub cannot give again.
      content: { application/json: { schema: { type: object, properties: { token: { type: string } } } } }
    Pairing:
      description: A link that pairs one device, and its QR code as a data address. The other code leads to the hub's authority, if it has one.
      content:
        application/json:
          schema: { type: object, properties: { url: { type: string }, qr: { type: string }, trust_qr: { type: string } } }
  schemas:
    Name: { type: string, minLength: 1, maxLength: 64, description: "Letters, digits, - and _." }
    Caller:
      type: object
      required: [name, scope]
      properties: { name: { $ref: "#/components/schemas/Name" }, scope: { enum: [recognise, manage] } }
    Answer:
      type: object
      description: The entry and its texts are empty unless the outcome is sure.
      properties:
        start: { type: number }
        end: { type: number }
        outcome: { enum: [sure, unsure, unknown] }
        entry: { type: string }
        text: { type: string }
        english: { type: string }
        speech: { type: string }
        confidence: { type: number }
        reason: { type: string }
        candidates: { $ref: "#/components/schemas/Candidates" }
        words:
          type: array
          description: What was read in the segment, in order. A stretch that was not read has an empty entry.
          items:
            type: object
            properties:
              outcome: { enum: [sure, unsure, unknown] }
              entry: { type: string }
              text: { type: string }
              start: { type: number }
              end: { type: number }
              confidence: { type: number }
              shake: { type: boolean, description: The head shook in a way that may negate it. }
              candidates: { $ref: "#/components/schemas/Candidates" }
    Candidates:
      type: array
      items: { type: object, properties: { entry: { type: string }, text: { type: string }, confidence: { type: number } } }
    Camera:
      type: object
      properties:
        id: { type: string, description: Its counter's name in the MQTT topics. }
        group: { type: string }
        url: { type: string, description: Only the scheme and host of its stream. }
        rotate: { type: integer }
        mirrored: { type: boolean }
        revoked: { type: boolean }
        hub: { type: string, description: "The one that serves it now, if any." }
    Counter:
      type: object
      properties:
        name: { type: string }
        site: { type: string }
        note: { type: string }
        group: { type: string, description: "It is empty for a counter that has no key, and so takes no releases." }
        camera: { $ref: "#/components/schemas/Camera" }
        status: { $ref: "#/components/schemas/Status" }
        causes:
          type: array
          items: { enum: [down, camera, unplugged, frozen, no-video, no-pictures, slow, strained, no-display, refused, withdrawn, revoked, unpaired] }
        detail: { type: string, description: The counter's own words for its faults. }
        called: { type: integer, description: Since when a visitor has waited for an interpreter. }
        runs: { type: string, description: The name of the version that its phrasebook is made from. It is empty for one of its own. }
        behind: { type: boolean, description: It has yet to carry out its latest order. }
        up: { type: boolean, description: "It is heard, though it may not be working." }
        seen: { type: integer }
        state: { type: object, description: As on the MQTT topic of that name. }
        stats: { type: object, description: Likewise. }
        release: { type: object, description: Likewise. }
        counts: { type: object, properties: { sure: { type: integer }, unsure: { type: integer }, unknown: { type: integer } } }
    Status: { enum: [working, attention, down, starting, unknown], description: It is unknown while the hub does not reach the broker. }
    Event:
      type: object
      properties:
        made: { type: integer }
        causes: { type: string, description: "Joined by spaces. With none, it was working again." }
        detail: { type: string }
    Counts:
      type: object
      properties:
        name: { type: string, description: "Of the day, month, site or counter. The total has none." }
        visits: { type: integer }
        heard: { type: integer, description: The visits in which something was spoken. }
        by_sign: { type: integer }
        by_choice: { type: integer }
        by_gallery: { type: integer }
        by_keyboard: { type: integer }
        calls: { type: integer, description: For an interpreter. }
        answered: { type: integer }
        wait_seconds: { type: integer, description: "Until those were answered, in all." }
    Figures:
      type: object
      properties:
        period: { type: string }
        total: { $ref: "#/components/schemas/Counts" }
        steps: &rows { type: array, items: { $ref: "#/components/schemas/Counts" } }
        sites: *rows
        counters: *rows
        entries:
          type: array
          description: In the order in which they are worth teaching again.
          items:
            type: object
            properties:
              id: { type: string }
              text: { type: string }
              spoken: { type: integer }
              chosen: { type: integer }
              retracted: { type: integer }
    Training:
      type: object
      description: This hub's last. One that was cancelled has neither a version nor a failure.
      properties:
        running: { type: boolean }
        done: { type: integer }
        total: { type: integer }
        version: { type: string, description: The hash of what it made. }
        failure: { type: string }
        texts: { type: object, description: The failure in both languages. }
    Version:
      type: object
      properties:
        hash: { type: string, description: The file's SHA-256. }
        name: { type: string }
        made: { type: integer }
        size: { type: integer }
        entries: { type: integer }
    Score:
      type: object
      description: Fractions of all the held-out takes.
      properties: { first: { type: number }, spoken_right: { type: number }, spoken_wrong: { type: number } }
    Order:
      type: object
      properties:
        group: { type: string }
        serial: { type: integer }
        phrasebook: { type: string }
        size: { type: integer }
        signature: { type: string, contentEncoding: base64 }
        action: { enum: [trial, rollout, rollback] }
        who: { type: string }
        name: { type: string, description: The version's. }
        only: { type: array, items: { type: string }, description: The counters of a trial. }
        counters: { type: integer, description: "How many the group has, in the answer to a rollout." }
