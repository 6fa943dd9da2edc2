# Copy to azure-pipelines.yml. docs/guides/ci.md lists the service connections, roles and variables that it needs.
trigger: [main]
pr: [main] # In Azure Repos, add the pipeline to the branch's build validation policy instead.

schedules:
  - cron: "17 3 * * *"
    displayName: Nightly drift and inventory
    branches:
      include: [main]
    always: "true"

pool:
  vmImage: ubuntu-latest

variables:
  GRAFT_LEDGER: https://ACCOUNT.blob.core.windows.net/graft
  CI: "true"

# With SYSTEM_ACCESSTOKEN, Graft signs in as the service connection itself, and again whenever its token runs out.
stages:
  - stage: plan
    condition: ne(variables['Build.Reason'], 'Schedule')
    jobs:
      - job: plan
        steps:
          - task: UseNode@1
            inputs:
              version: 22.x
          - script: npm ci
          - task: AzureCLI@2
            displayName: graft plan
            env:
              SYSTEM_ACCESSTOKEN: $(System.AccessToken)
            inputs:
              azureSubscription: graft-plan
              scriptType: bash
              scriptLocation: inlineScript
              inlineScript: npx --no graft plan --all --markdown --out plan.json > plan.md
          - script: echo "##vso[task.uploadsummary]$PWD/plan.md"
            displayName: Show the plan on the run's page
          - publish: plan.json
            artifact: graft-plan

  - stage: apply
    condition: >-
      and(succeeded(), eq(variables['Build.SourceBranch'], 'refs/heads/main'),
      notIn(variables['Build.Reason'], 'PullRequest', 'Schedule'))
    jobs:
      # An approval check on the environment holds the job until someone has read the plan.
      - deployment: apply
        environment: production
        timeoutInMinutes: "360" # The default is 60.
        strategy:
          runOnce:
            deploy:
              steps:
                - checkout: self
                - task: UseNode@1
                  inputs:
                    version: 22.x
                - script: npm ci
                - task: AzureCLI@2
                  displayName: graft up
                  env:
                    SYSTEM_ACCESSTOKEN: $(System.AccessToken)
                  inputs:
                    azureSubscription: graft-apply
                    scriptType: bash
                    scriptLocation: inlineScript
                    inlineScript: >-
                      npx --no graft up --plan "$PIPELINE_WORKSPACE/graft-plan/plan.json" --yes
                      --receipt "$BUILD_ARTIFACTSTAGINGDIRECTORY/"
                # graft undo needs them, also after a run that failed or was cancelled.
                - publish: $(Build.ArtifactStagingDirectory)
                  artifact: graft-receipts-$(System.StageAttempt)-$(System.JobAttempt)
                  condition: always()

  - stage: drift
    dependsOn: []
    condition: eq(variables['Build.Reason'], 'Schedule')
    jobs:
      - job: drift
        steps:
          - task: UseNode@1
            inputs:
              version: 22.x
          - script: npm ci
          # Exit code 2 fails the job when something has drifted.
          - task: AzureCLI@2
            displayName: graft drift
            env:
              SYSTEM_ACCESSTOKEN: $(System.AccessToken)
            inputs:
              azureSubscription: graft-plan
              scriptType: bash
              scriptLocation: inlineScript
              inlineScript: npx --no graft drift
      - job: inventory
        steps:
          - task: UseNode@1
            inputs:
              version: 22.x
          - script: npm ci
          - task: AzureCLI@2
            displayName: graft inventory
            env:
              SYSTEM_ACCESSTOKEN: $(System.AccessToken)
            inputs:
              azureSubscription: graft-plan
              scriptType: bash
              scriptLocation: inlineScript
              inlineScript: npx --no graft inventory --unmanaged --html inventory.html
          - publish: inventory.html
            artifact: graft-inventory
            condition: succeededOrFailed()
