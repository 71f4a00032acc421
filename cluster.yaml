# A Ray cluster on AWS for `partseek submit`: an on-demand head node, and spot workers that scale to zero.
# Set the image, the region and the instance profile, then follow docs/deployment.md.
cluster_name: partseek
max_workers: 16
idle_timeout_minutes: 5

provider:
  type: aws
  region: eu-west-1
  cache_stopped_nodes: false # spot instances cannot be stopped

auth:
  ssh_user: ubuntu

docker:
  image: registry.example.com/partseek:0.3.0
  container_name: partseek
  run_options: ["--env PARTSEEK_WORKERS=128"] # the default of --workers, which a run requests from the autoscaler

head_node_type: head
available_node_types:
  head:
    resources: { CPU: 0 } # the head node runs the driver, but no workers
    node_config:
      InstanceType: m7i.xlarge
      IamInstanceProfile: { Name: partseek-head } # a worker's permissions, and those to start instances
      BlockDeviceMappings: &disk
        - DeviceName: /dev/sda1
          Ebs: { VolumeSize: 200 }
  spot:
    min_workers: 0
    max_workers: 16
    resources: {}
    node_config:
      InstanceType: m7i.4xlarge
      InstanceMarketOptions: { MarketType: spot }
      IamInstanceProfile: { Name: partseek-worker } # reads the vault, and reads and writes the store
      BlockDeviceMappings: *disk

# The image needs no setup. These empty lists override Ray's defaults, which would reinstall Ray.
cluster_synced_files: []
setup_commands: []
head_setup_commands: []
worker_setup_commands: []

head_start_ray_commands:
  - ray stop
  - ray start --head --port=6379 --disable-usage-stats --autoscaling-config=~/ray_bootstrap_config.yaml
worker_start_ray_commands:
  - ray stop
  - ray start --address=$RAY_HEAD_IP:6379
