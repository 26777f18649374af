version: "2"

run:
  build-tags: [customenv, gocv_specific_modules, gocv_videoio, matprofile]

formatters:
  enable: [gofmt]

linters:
  enable: [bodyclose, depguard, errorlint, gocritic, modernize, noctx, revive, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
  settings:
    revive:
      enable-default-rules: true
      rules:
        - { name: blank-imports, disabled: true } # image formats register themselves
    depguard:
      rules:
        # Imports point down only: cmd, hub, device, pipeline, models.
        hub:
          files: ["**/hub/**"]
          deny: [{ pkg: bayan/cmd, desc: imports point down }]
        device:
          files: ["**/device/**"]
          deny:
            - { pkg: bayan/cmd, desc: imports point down }
            - { pkg: bayan/hub, desc: imports point down }
        pipeline:
          files: ["**/pipeline/**"]
          deny:
            - { pkg: bayan/cmd, desc: imports point down }
            - { pkg: bayan/hub, desc: imports point down }
            - { pkg: bayan/device, desc: imports point down }
            - { pkg: net/http, desc: the pipeline has no network }
        models:
          files: ["**/models/**"]
          deny:
            - { pkg: bayan/cmd, desc: imports point down }
            - { pkg: bayan/hub, desc: imports point down }
            - { pkg: bayan/device, desc: imports point down }
            - { pkg: bayan/pipeline, desc: imports point down }
        internal:
          files: ["**/internal/**", "!**/cmd/internal/**"]
          deny:
            - { pkg: bayan/cmd, desc: imports point down }
            - { pkg: bayan/hub, desc: imports point down }
            - { pkg: bayan/device, desc: imports point down }
        config:
          files: ["**/internal/config/*", "!$test"]
          allow: [$gostd, bayan/internal/textfile]
        rig:
          files: ["!$test"]
          deny: [{ pkg: bayan/internal/rig, desc: it is for tests }]
        # Each native or protocol library has one importer.
        gocv:
          files: ["!**/pipeline/video/*"]
          deny: [{ pkg: gocv.io, desc: use pipeline/video }]
        tflite:
          files: ["!**/models/tflite/*"]
          deny: [{ pkg: github.com/mattn/go-tflite, desc: use models/tflite }]
        paho:
          files: ["!**/device/link/*", "!**/internal/rig/*"]
          deny: [{ pkg: github.com/eclipse/paho, desc: use device/link }]
        sql:
          files: ["!**/hub/store/*"]
          deny:
            - { pkg: modernc.org/sqlite, desc: use hub/store }
            - { pkg: github.com/go-sql-driver, desc: use hub/store }
        periph:
          files: ["!**/device/panel/*", "!**/internal/rig/*"]
          deny: [{ pkg: periph.io, desc: use device/panel }]
