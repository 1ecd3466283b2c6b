{{- define "draftproof.labels" -}}
app.kubernetes.io/name: draftproof
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "draftproof.unprivileged" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: {drop: [ALL]}
{{- end }}
