#!/usr/bin/env bash
# Runs every linter and type checker. `make lint` gives it the environment that cgo needs.
set -euo pipefail
cd "$(dirname "$0")/.."

lint=build/tools/v2.16.0/golangci-lint
[[ -x $lint ]] || GOFLAGS='' GOBIN=$PWD/${lint%/*} go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0
"$lint" run
go mod tidy -diff

grep -rlZE '^#!.*(/| )(ba)?sh$|^# shellcheck shell=' .ci scripts systemd buildroot test | xargs -0 shellcheck --external-sources
for unit in systemd/bayan*.service; do
	[[ $unit == */bayan-screen.service ]] || systemd-analyze security --offline=true --threshold=20 "$unit" | tail -n 1
done

python=(scripts/python.sh .ci/requirements.txt -m)
"${python[@]}" ruff check --no-cache bench
"${python[@]}" ruff format --no-cache --check bench
"${python[@]}" mypy --config-file bench/pyproject.toml --cache-dir build/mypy bench

npx --yes @biomejs/biome@2.6.13 lint --error-on-warnings device hub internal pipeline
npx --yes --package typescript@7.1.2 tsc --noEmit --allowJs --checkJs --strict --target es2023 --module es2022 \
	device/*/page/*.js hub/api/page/*.js hub/api/page/*/*.js internal/web/page/*.js
echo "The linters found nothing."
