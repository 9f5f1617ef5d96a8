# Workers that scale on queue depth. docs/deploy.md says what the cluster needs first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [deployment.yaml, scaler.yaml]
images:
  - {name: reqfuse, newName: registry.example.com/reqfuse, newTag: dev}
# A generated name changes with the file, so an edit rolls the workers.
configMapGenerator:
  - {name: reqfuse, files: [worker.yaml]}
