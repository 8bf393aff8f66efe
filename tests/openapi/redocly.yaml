extends:
  - recommended-strict
telemetry: "off"
rules:
  info-license: "off"
  # The schemas refuse unknown fields themselves, and closing each part of one would break it.
  no-invalid-media-type-examples:
    severity: error
    allowAdditionalProperties: true
