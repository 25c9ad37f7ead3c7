version: 1
given:
  - group: given
expect:
  - { calls: { method: PUT }, exactly: 1 }
