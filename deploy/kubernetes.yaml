# Push the image to your registry, name it below, and point your ingress at the service.
apiVersion: apps/v1
kind: Deployment
metadata: { name: loss-atlas }
spec:
  replicas: 2
  selector:
    matchLabels: { app: loss-atlas }
  template:
    metadata:
      labels: { app: loss-atlas }
    spec:
      enableServiceLinks: false
      containers:
        - name: atlas
          image: loss-atlas:0.1.0
          env:
            - { name: ATLAS_PREFIX, value: /atlas/ }
            # With no limit on its CPU, a pod would count all the node's cores.
            - { name: ATLAS_WORKERS, value: "2" }
          ports: [{ containerPort: 8050 }]
          readinessProbe:
            httpGet: { path: /healthz, port: 8050 }
            timeoutSeconds: 5
          resources:
            requests: { cpu: "1", memory: 1Gi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
          volumeMounts: [{ name: scratch, mountPath: /tmp }]
      volumes: [{ name: scratch, emptyDir: {} }]
---
apiVersion: v1
kind: Service
metadata: { name: loss-atlas }
spec:
  selector: { app: loss-atlas }
  ports: [{ port: 80, targetPort: 8050 }]
