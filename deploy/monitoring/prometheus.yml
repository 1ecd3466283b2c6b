global:
  scrape_interval: 30s
  evaluation_interval: 30s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: draftproof
    # Holds DRAFTPROOF_ADMIN_TOKEN.
    authorization: {credentials_file: admin-token}
    # Every web and worker process.
    static_configs: [{targets: ["127.0.0.1:8080"]}]
