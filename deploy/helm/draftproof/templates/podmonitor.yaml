{{- if .Values.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ .Release.Name }}
  labels:
    {{- include "draftproof.labels" . | nindent 4 }}
    {{- range $name, $value := .Values.podMonitor.labels }}
    {{ $name }}: {{ $value | quote }}
    {{- end }}
spec:
  # The alert rules look for job="draftproof".
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "draftproof.labels" . | nindent 6 }}
  podMetricsEndpoints:
    - port: http
      authorization:
        credentials: {name: {{ .Values.secrets.shared | quote }}, key: DRAFTPROOF_ADMIN_TOKEN}
{{- end }}
