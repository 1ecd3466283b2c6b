apiVersion: v2
name: draftproof
description: Label a GitHub issue, get a tested draft pull request.
type: application
version: 0.1.0
# From 1.33, a pod can have a user namespace of its own, which the workers need.
kubeVersion: ">=1.33.0-0"
