# GitHub turns off a scheduled workflow in an idle repository, so the schedule stands alone.
name: monthly

on:
  schedule:
    - cron: "17 5 3 * *" # to notice when an unpinned dependency breaks a lesson

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml
