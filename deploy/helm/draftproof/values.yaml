# Required: your own build of deploy/Dockerfile, with its tag or digest.
image: ""
imagePullSecrets: []
# Required: where GitHub and people reach the service, such as https://draftproof.example.com.
publicURL: ""

# Secrets that you make. Each key is a setting's name; docs/deployment.md lists them.
secrets:
  # For both roles: the database, the App and the admin token.
  shared: draftproof
  # The model's key and the signing key, which the web role never sees.
  worker: draftproof-worker
  # The database's owner, which only the step that migrates sees.
  owner: draftproof-owner

# Settings that are no secret, such as DRAFTPROOF_MODEL and OTEL_EXPORTER_OTLP_ENDPOINT.
env: {}
# The operator's policy, as in docs/configuration.md.
policy: {}

web:
  replicas: 2
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {memory: 1Gi}
  # Deliveries of over 1 MiB wait here.
  disk: 1Gi
  nodeSelector: {}
  tolerations: []

worker:
  replicas: 2
  # Runs at once. Each can take 4 GiB for a command, so the limit below follows from this.
  runs: 2
  resources:
    requests: {cpu: "2", memory: 4Gi}
    limits: {memory: 10Gi}
  # Mirrors and caches, which keep to 20 GiB, and the runs at work. They go with the pod.
  disk: 40Gi
  # On Ubuntu 24.04 nodes, load deploy/systemd/apparmor and give {type: Localhost, localhostProfile: draftproof}.
  appArmorProfile: {type: Unconfined}
  # For files that the policy names, such as a private registry's token.
  volumes: []
  volumeMounts: []
  nodeSelector: {}
  tolerations: []

ingress:
  enabled: false
  className: ""
  # GitHub's deliveries have up to 25 MiB, which is more than most controllers take unless told to.
  annotations: {}
  tlsSecret: ""

# For the Prometheus operator. It signs in with the shared Secret's DRAFTPROOF_ADMIN_TOKEN.
podMonitor:
  enabled: false
  labels: {}
