apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-web
  labels: {{- include "draftproof.labels" . | nindent 4 }}
spec:
  ports: [{name: http, port: 80, targetPort: http}]
  selector:
    {{- include "draftproof.labels" . | nindent 4 }}
    app.kubernetes.io/component: web
---
# A node that is drained leaves a web pod to take deliveries.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ .Release.Name }}-web
  labels: {{- include "draftproof.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "draftproof.labels" . | nindent 6 }}
      app.kubernetes.io/component: web
