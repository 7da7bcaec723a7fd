name: notes
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
      COLDSTART_URL: ${{ vars.COLDSTART_URL }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive
      - name: Install coldstart
        shell: bash
        run: |
          mkdir "$RUNNER_TEMP/coldstart"
          curl -fsSL "$COLDSTART_URL" | tar xz --strip-components 1 -C "$RUNNER_TEMP/coldstart"
          echo "$RUNNER_TEMP/coldstart/bin" >> "$GITHUB_PATH"
      - name: Check the notes
        run: coldstart kb check --since "$BASE" --format github
      - name: Report to the reviewer
        if: ${{ !cancelled() }}
        run: coldstart kb check --since "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY"
