version: 1
description: The first write of the spoke is throttled, and the second fails
faults:
  - name: throttled
    when: { method: PUT, name: spoke, count: 1 }
    then: { throttle: { retry_after: 1s } }
  - name: server-error
    when: { method: PUT, name: spoke, count: 1 }
    then: { error: InternalServerError }
expect:
  - every_fault_fired
  - obeys_retry_after
  - nothing_leaked
  - name: Azure said that the absent hub does not exist
    calls: { name: absent, code: ResourceNotFound }
    at_least: 1
