# One armlet for a whole namespace, at http://armlet:8080 and https://armlet:8443. It needs a Secret: see ../../guide/ci.md.
apiVersion: v1
kind: Service
metadata:
  name: armlet
spec:
  selector: { app: armlet }
  ports:
    - { name: http, port: 8080, targetPort: http }
    - { name: https, port: 8443, targetPort: https }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: armlet
spec:
  # The cloud is in one process's memory, so two pods would be two clouds.
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels: { app: armlet }
  template:
    metadata:
      labels: { app: armlet }
    spec:
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, fsGroup: 65532, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: armlet
          image: armlet
          imagePullPolicy: IfNotPresent
          args: [serve, --profile, azure-public, --allow-host, armlet]
          env:
            - { name: ARMLET_DIR, value: /run/armlet }
            - name: ARMLET_CONTROL_TOKEN
              valueFrom: { secretKeyRef: { name: armlet, key: control-token } }
          ports:
            - { name: http, containerPort: 8080 }
            - { name: https, containerPort: 8443 }
          readinessProbe:
            httpGet: { path: /_armlet/health, port: http }
            periodSeconds: 2
          resources:
            requests: { cpu: 50m, memory: 64Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /run/armlet }
            # So that clients' copy of the CA certificate outlasts the pod.
            - { name: secret, mountPath: /run/armlet/ca.key, subPath: ca.key, readOnly: true }
      volumes:
        - { name: data, emptyDir: {} }
        - { name: secret, secret: { secretName: armlet } }
