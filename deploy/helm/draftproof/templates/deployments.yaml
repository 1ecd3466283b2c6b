{{- $image := required "image must name your build of deploy/Dockerfile" .Values.image }}
{{- $publicURL := required "publicURL must be where GitHub reaches the service" .Values.publicURL }}
{{- range $role := list "web" "worker" }}
{{- $own := index $.Values $role }}
{{- $works := eq $role "worker" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $.Release.Name }}-{{ $role }}
  labels: {{- include "draftproof.labels" $ | nindent 4 }}
spec:
  replicas: {{ $own.replicas }}
  # Old pods go before new ones migrate. That holds within a role, so stop both for an upgrade. Deliveries from the gap are recovered.
  strategy: {type: Recreate}
  selector:
    matchLabels:
      {{- include "draftproof.labels" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    metadata:
      labels:
        {{- include "draftproof.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $role }}
      annotations:
        # The policy is read at start.
        checksum/policy: {{ toYaml $.Values.policy | sha256sum | quote }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      imagePullSecrets: {{ toJson $.Values.imagePullSecrets }}
      nodeSelector: {{ toJson $own.nodeSelector }}
      tolerations: {{ toJson $own.tolerations }}
      {{- if $works }}
      # Kubernetes unmasks /proc only for a pod in a user namespace of its own.
      hostUsers: false
      {{- end }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: migrate
          image: {{ $image | quote }}
          args: [migrate]
          envFrom:
            - secretRef: {name: {{ $.Values.secrets.shared | quote }}}
            - secretRef: {name: {{ $.Values.secrets.owner | quote }}}
          securityContext: {{- include "draftproof.unprivileged" $ | nindent 12 }}
          resources: {{ toJson $.Values.web.resources }}
      containers:
        - name: {{ $role }}
          image: {{ $image | quote }}
          args: [serve, --role, {{ $role }}]
          ports: [{name: http, containerPort: 8080}]
          envFrom:
            - secretRef: {name: {{ $.Values.secrets.shared | quote }}}
            {{- if $works }}
            - secretRef: {name: {{ $.Values.secrets.worker | quote }}}
            {{- end }}
          env:
            - {name: DRAFTPROOF_PUBLIC_URL, value: {{ $publicURL | quote }}}
            - {name: DRAFTPROOF_POLICY, value: /etc/draftproof/policy.yml}
            - {name: DRAFTPROOF_RUNS, value: {{ $.Values.worker.runs | quote }}}
            {{- range $name, $value := $.Values.env }}
            - {name: {{ $name | quote }}, value: {{ $value | quote }}}
            {{- end }}
          securityContext:
            {{- include "draftproof.unprivileged" $ | nindent 12 }}
            {{- if $works }}
            # No capability and not privileged: the sandbox is made of an ordinary user's namespaces.
            # The runtime's filter forbids making those. Repository code gets the sandbox's own filter.
            seccompProfile: {type: Unconfined}
            # The runtime's profile forbids mounts.
            appArmorProfile: {{ toJson $own.appArmorProfile }}
            # The kernel gives the sandbox a /proc of its own only if no part of the container's is masked.
            procMount: Unmasked
            {{- end }}
          resources: {{ toJson $own.resources }}
          startupProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /readyz, port: http}, timeoutSeconds: 5}
          volumeMounts:
            - {name: data, mountPath: /var/lib/draftproof}
            - {name: tmp, mountPath: /tmp}
            - {name: policy, mountPath: /etc/draftproof, readOnly: true}
            {{- range $own.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        # The sandbox's overlays cannot lie on the container's own.
        - {name: data, emptyDir: {sizeLimit: {{ $own.disk | quote }}}}
        - {name: tmp, emptyDir: {}}
        - {name: policy, configMap: {name: {{ $.Release.Name }}-policy}}
        {{- range $own.volumes }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
