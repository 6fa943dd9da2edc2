param team string
param location string

var tags = { team: team, stage: 'prod' }
var subnets = ['apps', 'web', 'data', 'jobs']

resource workspace 'Microsoft.OperationalInsights/workspaces@2023-09-01' = {
  name: 'log-${team}'
  location: location
  tags: tags
  properties: { sku: { name: 'PerGB2018' }, retentionInDays: 30 }
}

resource addresses 'Microsoft.Network/publicIPAddresses@2024-05-01' = [
  for name in ['ingress', 'egress', 'admin']: {
    name: 'pip-${team}-${name}'
    location: location
    tags: tags
    sku: { name: 'Standard' }
    properties: { publicIPAllocationMethod: 'Static' }
  }
]

resource tables 'Microsoft.Network/routeTables@2024-05-01' = [
  for name in ['inner', 'outer']: {
    name: 'rt-${team}-${name}'
    location: location
    tags: tags
    properties: {
      routes: [{ name: 'default', properties: { addressPrefix: '0.0.0.0/0', nextHopType: 'Internet' } }]
    }
  }
]

resource guards 'Microsoft.Network/networkSecurityGroups@2024-05-01' = [
  for name in subnets: {
    name: 'nsg-${team}-${name}'
    location: location
    tags: tags
    properties: {
      securityRules: map(['80', '443', '8080'], (port, index) => {
        name: 'allow-${port}'
        properties: {
          priority: 100 + index
          direction: 'Inbound'
          access: 'Allow'
          protocol: 'Tcp'
          sourceAddressPrefix: '*'
          sourcePortRange: '*'
          destinationAddressPrefix: '*'
          destinationPortRange: port
        }
      })
    }
  }
]

resource network 'Microsoft.Network/virtualNetworks@2024-05-01' = {
  name: 'vnet-${team}'
  location: location
  tags: tags
  properties: {
    addressSpace: { addressPrefixes: ['10.0.0.0/16'] }
    subnets: [
      for (name, index) in subnets: {
        name: name
        properties: {
          addressPrefix: '10.0.${index * 2}.0/23'
          delegations: name == 'apps' ? [{ name: name, properties: { serviceName: 'Microsoft.App/environments' } }] : []
          networkSecurityGroup: { id: guards[index].id }
          routeTable: { id: tables[index % 2].id }
        }
      }
    ]
  }
}

resource identities 'Microsoft.ManagedIdentity/userAssignedIdentities@2023-01-31' = [
  for name in ['front', 'back']: {
    name: 'id-${team}-${name}'
    location: location
    tags: tags
  }
]

resource environment 'Microsoft.App/managedEnvironments@2024-03-01' = {
  name: 'cae-${team}'
  location: location
  tags: tags
  properties: { vnetConfiguration: { infrastructureSubnetId: '${network.id}/subnets/apps' } }
}

resource apps 'Microsoft.App/containerApps@2024-03-01' = [
  for (name, index) in ['web', 'api', 'cart', 'search', 'mail']: {
    name: 'ca-${team}-${name}'
    location: location
    tags: tags
    identity: { type: 'UserAssigned', userAssignedIdentities: { '${identities[index % 2].id}': {} } }
    properties: {
      environmentId: environment.id
      configuration: { activeRevisionsMode: 'Single', ingress: { external: true, targetPort: 8080 } }
      template: {
        containers: [
          {
            name: name
            image: 'mcr.microsoft.com/k8se/quickstart:latest'
            resources: { cpu: json('0.5'), memory: '1Gi' }
            env: [{ name: 'AZURE_CLIENT_ID', value: identities[index % 2].properties.clientId }]
          }
        ]
      }
    }
  }
]
