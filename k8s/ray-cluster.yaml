# Only the head runs permanently. An indexing run requests workers, and KubeRay's autoscaler starts pods for them.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: partseek
spec:
  rayVersion: 2.61.0
  enableInTreeAutoscaling: true
  authOptions:
    mode: token
    secretName: partseek-ray
  headGroupSpec:
    rayStartParams:
      num-cpus: "0" # the head runs the driver, but no workers
      dashboard-host: 0.0.0.0
    template:
      spec:
        enableServiceLinks: false
        securityContext: { runAsNonRoot: true, runAsUser: 1000 }
        containers:
          - name: ray
            image: partseek
            envFrom:
              - configMapRef: { name: partseek }
              - secretRef: { name: partseek-s3 }
            resources:
              requests: { cpu: "1", memory: 6Gi }
              limits: { memory: 6Gi }
            securityContext: { allowPrivilegeEscalation: false }
  workerGroupSpecs:
    - groupName: workers
      minReplicas: 0
      maxReplicas: 8
      rayStartParams:
        num-cpus: "8"
      template:
        spec:
          enableServiceLinks: false
          securityContext: { runAsNonRoot: true, runAsUser: 1000 }
          containers:
            - name: ray
              image: partseek
              envFrom:
                - configMapRef: { name: partseek }
                - secretRef: { name: partseek-s3 }
              resources:
                requests: { cpu: "8", memory: 20Gi, ephemeral-storage: 20Gi }
                limits: { memory: 20Gi }
              securityContext: { allowPrivilegeEscalation: false }
