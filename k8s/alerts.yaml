apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: partseek
spec:
  selector:
    matchExpressions:
      - { key: app, operator: In, values: [partseek-gateway, partseek-partitions] }
  podMetricsEndpoints:
    - port: http
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: partseek
spec:
  groups:
    - name: partseek
      rules:
        - alert: PartseekSnapshotIsOld
          expr: max(partseek_snapshot_age_seconds) > 36 * 3600
          for: 15m
          labels: { severity: warning }
          annotations:
            summary: The nightly run did not publish a snapshot, or the service cannot load it.
        - alert: PartseekIsRefusingSearches
          expr: sum(rate(partseek_requests_total{route="/v1/search", status=~"5.."}[5m])) > 0
          for: 10m
          labels: { severity: critical }
          annotations:
            summary: Searches are failing; a partition may have no live replica.
