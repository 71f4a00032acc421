# Indexes the vaults and then collects garbage. KubeRay's RayCronJob is not used, since it has no concurrency policy.
#
# A Ray job continues when the pod that submitted it ends. With --job-id, a retried pod therefore attaches to the Ray
# job of its own Kubernetes Job, and a new Kubernetes Job waits for any Ray job that is still indexing the store.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: partseek-nightly
spec:
  schedule: 0 1 * * *
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 14400
  jobTemplate:
    spec:
      backoffLimit: 2 # a retry reuses the batches that a failed attempt completed
      activeDeadlineSeconds: 72000 # with startingDeadlineSeconds, the Job ends before the next one is due
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false # otherwise the Service `partseek` sets PARTSEEK_PORT
          securityContext: { runAsNonRoot: true, runAsUser: 1000 }
          initContainers:
            - name: index
              image: partseek
              command:
                - partseek
                - submit
                - --wait
                - --cluster=http://partseek-head-svc:8265
                - --job-id=$(JOB_NAME)-$(JOB_UID) # the UID distinguishes manually created Jobs that reuse a name
              envFrom:
                - configMapRef: { name: partseek }
              env:
                - name: JOB_NAME
                  valueFrom:
                    fieldRef: { fieldPath: "metadata.labels['batch.kubernetes.io/job-name']" }
                - name: JOB_UID
                  valueFrom:
                    fieldRef: { fieldPath: "metadata.labels['batch.kubernetes.io/controller-uid']" }
                - name: RAY_AUTH_TOKEN
                  valueFrom:
                    secretKeyRef: { name: partseek-ray, key: auth_token }
              resources:
                requests: { cpu: 100m, memory: 512Mi }
                limits: { memory: 512Mi }
              securityContext: { allowPrivilegeEscalation: false }
          containers:
            - name: gc
              image: partseek
              command: [partseek, snapshots, gc, --keep, "7"]
              envFrom:
                - configMapRef: { name: partseek }
                - secretRef: { name: partseek-s3 }
              resources:
                requests: { cpu: 100m, memory: 1Gi }
                limits: { memory: 1Gi }
              securityContext: { allowPrivilegeEscalation: false }
