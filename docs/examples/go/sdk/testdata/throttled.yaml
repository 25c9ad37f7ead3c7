version: 1
faults:
  - name: busy
    when: { method: PUT, count: 1 }
    then: { throttle: { retry_after: 1s } }
expect:
  - every_fault_fired
  - obeys_retry_after
  - resource: demo
