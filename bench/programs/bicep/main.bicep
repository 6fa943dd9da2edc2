// The network estate of estate.ts, as a template.
targetScope = 'subscription'

param teams int
param location string = 'westeurope'

resource groups 'Microsoft.Resources/resourceGroups@2024-03-01' = [
  for index in range(0, teams): {
    name: 'rg-team${index}'
    location: location
    tags: { team: 'team${index}', stage: 'prod' }
  }
]

module parts 'team.bicep' = [
  for index in range(0, teams): {
    name: 'team${index}'
    scope: groups[index]
    params: { team: 'team${index}', location: location }
  }
]
