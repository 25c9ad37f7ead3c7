version: 1
description: Azure refuses a subnet that is outside its network
given:
  - resource:
      id: network/Microsoft.Network/virtualNetworks/hub
      body: { properties: { addressSpace: { addressPrefixes: [10.0.0.0/16] } } }
expect:
  - name: Azure refused the subnet
    calls: { method: PUT, name: spoke, code: NetcfgSubnetRangeOutsideVnet }
    exactly: 1
  - nothing_leaked
