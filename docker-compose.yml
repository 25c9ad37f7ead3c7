# armlet as Azure, for containers that know nothing about it. See docs/guide/docker.md.
#
#   docker compose up                 two "VMs" read IMDS, sign in there and call ARM
#   docker compose run --rm node-0    one of them again, with its exit code
#   docker compose down --volumes

x-armlet: &armlet
  image: ${ARMLET_IMAGE:-armlet}
  pull_policy: never
  volumes:
    - keys:/data
    - public:/data/public

# A stand-in for your own program.
x-node: &node
  image: ${ARMLET_CLIENT_IMAGE:-curlimages/curl:8.11.1}
  depends_on:
    armlet: { condition: service_healthy }
    kube-init: { condition: service_completed_successfully }
  volumes:
    - public:/armlet:ro
  environment:
    CURL_CA_BUNDLE: /armlet/ca.pem
  entrypoint: [sh, -euc]
  command:
    - |
      get() { curl --silent --show-error --fail --noproxy '*' --max-time 10 --retry 5 --retry-all-errors "$$@"; }
      imds() { get --header Metadata:true "http://169.254.169.254/metadata/$$1&api-version=2021-02-01"; }
      field() { sed -n "s|.*\"$$1\": *\"\([^\"]*\)\".*|\1|p" | grep .; }

      id=$$(imds 'instance/compute/resourceId?format=text')
      vm_id=$$(imds 'instance/compute/vmId?format=text')
      echo "IMDS: I am $$id, vmId $$vm_id"

      token=$$(imds 'identity/oauth2/token?resource=https://management.azure.com/' | field access_token)
      vm_id=$$(get --oauth2-bearer "$$token" "https://management.azure.com$$id?api-version=2024-07-01" | field vmId)
      echo "ARM: that machine has vmId $$vm_id"

      endpoint=$$(get https://login.microsoftonline.com/common/v2.0/.well-known/openid-configuration | field token_endpoint)
      echo "Entra: other clients sign in at $$endpoint"

services:
  armlet:
    <<: *armlet
    build: .
    environment:
      ARMLET_HTTP_PORT: 80
      ARMLET_HTTPS_PORT: 443
      # Which machine each container is.
      ARMLET_IMDS_VM: 169.254.169.10=k8s/pool1_0,169.254.169.11=k8s/pool1_1
    networks:
      azure:
        ipv4_address: 169.254.169.254
        aliases: [management.azure.com, login.microsoftonline.com]

  # Creates the machines, and writes their cloud-config to /armlet/k8s in each node.
  kube-init:
    <<: *armlet
    command: kube init --nodes 2 --managed-identity --instance-metadata --endpoint https://management.azure.com
    # armlet.json names loopback.
    network_mode: service:armlet
    depends_on:
      armlet: { condition: service_healthy }
    healthcheck: { disable: true }

  node-0:
    <<: *node
    networks:
      azure: { ipv4_address: 169.254.169.10 }

  node-1:
    <<: *node
    networks:
      azure: { ipv4_address: 169.254.169.11 }

networks:
  azure:
    # Nothing gets out, so a client cannot fall back to real Azure.
    internal: true
    driver_opts:
      # The bridge gets no address, so the host gains no route. On a cloud VM, one would hide its own metadata service.
      com.docker.network.bridge.inhibit_ipv4: "true"
    ipam:
      config:
        - subnet: 169.254.169.0/24

volumes:
  keys:
  public:
