apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-policy
  labels: {{- include "draftproof.labels" . | nindent 4 }}
data:
  policy.yml: | {{- toYaml .Values.policy | nindent 4 }}
