#!/usr/bin/env bash
# Builds the Action in its own folder. The job's Node, PATH and workspace stay as they are.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

# The job's Node if it is recent enough, else one from the runner's tool cache.
node=
for candidate in node "${RUNNER_TOOL_CACHE:-/nonexistent}"/node/*/*/bin/node; do
  node=$("$candidate" -p 'parseInt(process.versions.node) >= 20 ? process.execPath : ""' 2>/dev/null) || true
  if [ -n "$node" ]; then break; fi
done
if [ -z "$node" ]; then
  echo "::error title=drift::drift needs Node 20 or later. Add actions/setup-node before this step."
  exit 2
fi

if [ ! -f dist/drift.js ]; then
  # On ARM Linux tree-sitter is compiled, and the headers of Node 24 need C++20.
  PATH="$(dirname "$node"):$PATH" CXXFLAGS="${CXXFLAGS:-} -std=c++20" \
    npm ci --omit=dev --ignore-scripts=false --no-audit --no-fund --loglevel=error || {
    echo "::error title=drift::drift could not be installed. It needs the npm registry. On ARM Linux, on Alpine, and" \
      "where libstdc++ lacks GLIBCXX_3.4.29 (before Ubuntu 22.04, Debian 12 and RHEL 9), it also needs python3, make and g++."
    exit 2
  }
fi
printf '%s' "$node" > dist/node-path
