# Set the image and the URLs here, and create the secrets that docs/deployment.md describes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: partseek

resources:
  - ray-cluster.yaml
  - nightly.yaml
  - partitions.yaml
  - gateway.yaml
  # - alerts.yaml  # requires the Prometheus operator

images:
  - name: partseek
    newName: registry.example.com/partseek
    newTag: 0.3.0

configMapGenerator:
  - name: partseek
    options:
      disableNameSuffixHash: true # kustomize does not update ConfigMap references in a RayCluster
    literals:
      - PARTSEEK_VAULTS=s3://cad-vault
      - PARTSEEK_STORE=s3://partseek-store
      - PARTSEEK_WORKERS=32
      - AWS_DEFAULT_REGION=eu-west-1
