notes:
  image: buildpack-deps:bookworm-scm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    GIT_SUBMODULE_STRATEGY: recursive
  script:
    - curl -fsSL "$COLDSTART_URL" | tar xz --strip-components 1 -C /usr/local
    - git fetch origin "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    - coldstart kb check --since FETCH_HEAD || status=$?
    - report=$(coldstart kb check --since FETCH_HEAD --format markdown) || true
    - printf '%s\n' "$report" > notes-report.md
    - exit "${status:-0}"
  artifacts:
    when: always
    expose_as: Notes
    paths: [notes-report.md]
