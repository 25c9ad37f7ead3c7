# A test Job with an armlet of its own, on the pod's loopback. It needs Kubernetes 1.29 or later. See ../../guide/ci.md.
apiVersion: batch/v1
kind: Job
metadata:
  name: azure-test
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 65532, seccompProfile: { type: RuntimeDefault } }
      initContainers:
        - name: armlet
          image: armlet
          imagePullPolicy: IfNotPresent
          # A sidecar: the test starts once it is healthy, and it stops when the test ends.
          restartPolicy: Always
          args: [serve, --listen, 127.0.0.1]
          env:
            - { name: ARMLET_DIR, value: /run/armlet }
          # The kubelet cannot reach the pod's loopback by HTTP.
          startupProbe:
            exec: { command: [armlet, health] }
            periodSeconds: 1
            failureThreshold: 30
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: keys, mountPath: /run/armlet }
            - { name: public, mountPath: /run/armlet/public }
      containers:
        # A stand-in for your own program.
        - name: test
          image: curlimages/curl:8.11.1
          command: [curl, --silent, --show-error, --fail]
          args: ["https://management.azure.com/metadata/endpoints?api-version=2022-09-01"]
          env:
            - { name: HTTPS_PROXY, value: "http://127.0.0.1:8080" }
            - { name: SSL_CERT_FILE, value: /run/armlet/public/ca.pem }
            - { name: CURL_CA_BUNDLE, value: /run/armlet/public/ca.pem }
          securityContext: *confined
          volumeMounts:
            - { name: public, mountPath: /run/armlet/public, readOnly: true }
      volumes:
        - { name: keys, emptyDir: {} }
        - { name: public, emptyDir: {} }
