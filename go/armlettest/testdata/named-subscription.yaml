extends: azure-public
subscriptions:
  - { id: 99999999-9999-9999-9999-999999999999, name: only }
