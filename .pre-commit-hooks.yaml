- id: qelens
  name: qelens
  description: Check the project's translations, and fail on a major alarm that the baseline does not dismiss.
  entry: qelens score --fast --worst 0
  args: [--fail-on, major]
  language: python
  # A locale is checked against its source, so the whole project is read, whichever file has changed.
  pass_filenames: false
  files: (?i)\.(pot?|(sdl|mq|m)?xliff|xlf|tmx|tbx|csv|tsv|xlsx|jsonl?|arb|xml|(xc)?strings|stringsdict|properties|res[xw]|ya?ml|ts|ftl|srt|vtt|toml|db)$
