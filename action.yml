name: drift
description: Tells documents about Java code when the code they cite has changed

inputs:
  paths:
    description: Documents or folders of them, one on each line. By default, the whole workspace.
  repo:
    description: The folder of the code's repository, if it is not the one around the documents.
  config:
    description: The configuration file. By default, the nearest drift.config.yml.
  fail-on:
    description: error, warning or never. By default error, and never if the documents are in another repository.
  comment:
    description: Keep one comment on a pull request.
    default: "true"
  issue:
    description: Keep one tracking issue on a schedule.
    default: "true"
  fix:
    description: On a schedule, keep one pull request with the output of `drift fix`.
    default: "false"
  sarif:
    description: A file to write SARIF to.
  shard:
    description: Check one part of the documents, as i/n.
  results:
    description: A folder with the reports of all shards, to merge and publish instead of checking.
  key:
    description: Tells the comment, issue, branch, artifact and SARIF category of this configuration from those of another.
    default: drift
  token:
    description: The token for the comment, the issue and the pull request.
    default: ${{ github.token }}

outputs:
  errors:
    description: The number of new errors.
    value: ${{ steps.drift.outputs.errors }}
  warnings:
    description: The number of new warnings.
    value: ${{ steps.drift.outputs.warnings }}
  drifted:
    description: The number of documents with an error.
    value: ${{ steps.drift.outputs.drifted }}
  suspect:
    description: The number of documents with no error, whose grounds have changed.
    value: ${{ steps.drift.outputs.suspect }}
  unverified:
    description: The number of documents that could not be checked.
    value: ${{ steps.drift.outputs.unverified }}
  checked:
    description: The number of citations that were checked.
    value: ${{ steps.drift.outputs.checked }}
  unresolved:
    description: The number of citations that resolved to nothing.
    value: ${{ steps.drift.outputs.unresolved }}
  report:
    description: The path of the JSON report. report.html is beside it.
    value: ${{ steps.drift.outputs.report }}
  folder:
    description: The folder of both reports.
    value: ${{ steps.drift.outputs.folder }}
  artifact:
    description: The name that the folder is stored under.
    value: ${{ steps.drift.outputs.artifact }}

runs:
  using: composite
  steps:
    - name: Install drift
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/install-action.sh"

    - name: Check the documents
      id: drift
      shell: bash
      run: '"$(cat "$GITHUB_ACTION_PATH/dist/node-path")" "$GITHUB_ACTION_PATH/dist/drift.js" github'
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        DRIFT_PATHS: ${{ inputs.paths }}
        DRIFT_REPO: ${{ inputs.repo }}
        DRIFT_CONFIG: ${{ inputs.config }}
        DRIFT_FAIL_ON: ${{ inputs.fail-on }}
        DRIFT_COMMENT: ${{ inputs.comment }}
        DRIFT_ISSUE: ${{ inputs.issue }}
        DRIFT_FIX: ${{ inputs.fix }}
        DRIFT_SARIF: ${{ inputs.sarif }}
        DRIFT_SHARD: ${{ inputs.shard }}
        DRIFT_RESULTS: ${{ inputs.results }}
        DRIFT_KEY: ${{ inputs.key }}

    - name: Keep the full report
      # This version of the upload does not work on GitHub Enterprise Server.
      if: >-
        !cancelled() && steps.drift.outputs.folder &&
        (github.server_url == 'https://github.com' || endsWith(github.server_url, '.ghe.com'))
      uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6
      # A report that cannot be stored changes no verdict. A lost shard fails the job that merges them.
      continue-on-error: true
      with:
        name: ${{ steps.drift.outputs.artifact }}
        path: ${{ steps.drift.outputs.folder }}
        overwrite: true
