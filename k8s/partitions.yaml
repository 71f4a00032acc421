# Pod i serves partition i mod 3, so six pods provide two replicas of each partition.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: partseek-partitions
spec:
  serviceName: partseek-partitions
  replicas: 6
  podManagementPolicy: Parallel
  minReadySeconds: 30 # lets the gateways discover a new pod before the other replica is replaced
  selector:
    matchLabels: { app: partseek-partitions }
  template:
    metadata:
      labels: { app: partseek-partitions }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # otherwise the Service `partseek` sets PARTSEEK_PORT
      securityContext: { runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000 }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: partseek-partitions }
      containers:
        - name: partition
          image: partseek
          command: [partseek, serve, --host, 0.0.0.0, --partition, $(POD_INDEX)/3]
          ports:
            - { name: http, containerPort: 8000 }
          envFrom:
            - configMapRef: { name: partseek }
            - secretRef: { name: partseek-store-reader }
          env:
            - name: POD_INDEX
              valueFrom:
                fieldRef: { fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']" }
            - name: PARTSEEK_GATEWAY_TOKEN
              valueFrom:
                secretKeyRef: { name: partseek-service, key: PARTSEEK_GATEWAY_TOKEN }
            - { name: XDG_CACHE_HOME, value: /cache }
          volumeMounts:
            - { name: cache, mountPath: /cache }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            initialDelaySeconds: 30
            timeoutSeconds: 5
          resources:
            requests: { cpu: "2", memory: 6Gi }
            limits: { memory: 6Gi }
          securityContext: { allowPrivilegeEscalation: false }
  volumeClaimTemplates:
    - metadata:
        name: cache
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 40Gi }
---
# A headless Service: its DNS name resolves to every ready pod, which is how the gateways discover them.
apiVersion: v1
kind: Service
metadata:
  name: partseek-partitions
spec:
  clusterIP: None
  selector: { app: partseek-partitions }
  ports:
    - { name: http, port: 8000 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: partseek-partitions
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: partseek-partitions }
