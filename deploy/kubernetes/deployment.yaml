apiVersion: apps/v1
kind: Deployment
metadata:
  name: reqfuse
spec:
  # No replicas: the scaler sets them.
  selector:
    matchLabels: {app: reqfuse}
  template:
    metadata:
      labels: {app: reqfuse}
    spec:
      automountServiceAccountToken: false
      # Longer than a model's timeout, so that a call in flight keeps its answer.
      terminationGracePeriodSeconds: 60
      containers:
        - name: worker
          image: reqfuse
          args: [--config, /etc/reqfuse/worker.yaml]
          envFrom:
            - secretRef: {name: reqfuse}
          ports:
            - {name: http, containerPort: 8080}
          # A worker opens its port once the NATS cluster has a leader.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 45
          livenessProbe:
            httpGet: {path: /healthz, port: http}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/reqfuse, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: config, configMap: {name: reqfuse}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: reqfuse
spec:
  selector: {app: reqfuse}
  ports:
    - {name: http, port: 8080, targetPort: http}
