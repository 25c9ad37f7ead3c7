version: 1
faults:
  - name: first-write-throttled
    when: { method: PUT, count: 1 }
    then: { throttle: { retry_after: 1s } }
expect:
  - every_fault_fired
  - obeys_retry_after
  - { calls: { method: PUT, status: 201 }, exactly: 1 }
