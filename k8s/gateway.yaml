# The gateways. Put an ingress with TLS in front of the Service `partseek`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: partseek-gateway
spec:
  selector:
    matchLabels: { app: partseek-gateway }
  template:
    metadata:
      labels: { app: partseek-gateway }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # otherwise the Service `partseek` sets PARTSEEK_PORT
      terminationGracePeriodSeconds: 40
      securityContext: { runAsNonRoot: true, runAsUser: 1000 }
      containers:
        - name: gateway
          image: partseek
          command:
            - partseek
            - serve
            - --host=0.0.0.0
            - --access=/etc/partseek/access.toml
            - --replica=http://partseek-partitions:8000
          ports:
            - { name: http, containerPort: 8000 }
          # Browser sessions work on every gateway only if all have the same two values, so both keys are required.
          env:
            - name: PARTSEEK_SESSION_SECRET
              valueFrom:
                secretKeyRef: { name: partseek-service, key: PARTSEEK_SESSION_SECRET }
            # An s3:// URL outside the store, where partseek-store-reader may list, read, write and delete objects.
            - name: PARTSEEK_SESSION_STORE
              valueFrom:
                secretKeyRef: { name: partseek-service, key: PARTSEEK_SESSION_STORE }
          envFrom:
            - configMapRef: { name: partseek }
            - secretRef: { name: partseek-store-reader }
            - secretRef: { name: partseek-service }
          volumeMounts:
            - { name: access, mountPath: /etc/partseek, readOnly: true }
          lifecycle:
            preStop:
              sleep: { seconds: 5 } # lets the Service stop routing requests to this pod
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            initialDelaySeconds: 30
            timeoutSeconds: 5
          resources:
            requests: { cpu: "1", memory: 2Gi }
            limits: { memory: 8Gi }
          securityContext: { allowPrivilegeEscalation: false }
      volumes:
        - name: access
          secret: { secretName: partseek-access }
---
apiVersion: v1
kind: Service
metadata:
  name: partseek
spec:
  selector: { app: partseek-gateway }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: partseek-gateway
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: partseek-gateway }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 60 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: partseek-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: partseek-gateway }
