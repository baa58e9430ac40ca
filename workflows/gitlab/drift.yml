# A job for .gitlab-ci.yml. A merge request fails on the drift that it causes.
drift:
  image: node:22
  variables:
    # Where you keep drift, in any form that npm can install.
    DRIFT_SOURCE: git+https://github.com/OWNER/drift.git#main
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # GitLab tells new findings from old ones by the report of the target branch.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      allow_failure: true
  before_script:
    - npm install --global --install-links "$DRIFT_SOURCE"
  script:
    # Only a pipeline for merged results has the first, and it checks out a merge with that commit.
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    # The last command gives the verdict, once both reports are written.
    - drift check ${base:+--since "$base"} --all --format json --output drift.json || test -s drift.json
    - drift report drift.json --format gitlab --output gl-code-quality-report.json || true
    - drift report drift.json
  artifacts:
    when: always
    paths: [drift.json]
    reports:
      codequality: gl-code-quality-report.json
