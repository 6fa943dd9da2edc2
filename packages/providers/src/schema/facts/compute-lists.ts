import { exactSets, keyedBy, named, ordered, references, sets, unordered } from "./list-kinds.js";
import type { Endings, FactTable } from "./table.js";

const SITE_CONFIG: Endings = {
  ...named("appSettings metadata connectionStrings databases"),
  ...keyedBy("virtualPath", "virtualApplications"),
  ...sets(`
    allowedExternalRedirectUrls allowedAudiences excludedPaths allowedGroups allowedClientApplications allowedApplications
    allowedPrincipals.groups allowedPrincipals.identities connectionStringNames appSettingNames azureStorageConfigNames
  `),
  ...unordered(`
    additionalLoginParams loginParameters login.scopes googleOAuthScopes facebookOAuthScopes gitHubOAuthScopes
    microsoftAccountOAuthScopes
  `),
  ...ordered("defaultDocuments"),
};

export const COMPUTE_LISTS: FactTable = {
  "Microsoft.App": {
    ...named("otlpConfigurations httpHeaders $.secrets $.metadata"),
    ...keyedBy("key", "otlpConfigurations[].headers"),
    ...sets("destinations $.scopes"),
  },
  "Microsoft.AppPlatform": keyedBy("resourceId", "loadedCertificates"),
  "Microsoft.Compute": {
    ...keyedBy(["lun", "name"], "dataDisks"),
    ...named(
      "extensionProfile.extensions networkInterfaceConfigurations ipConfigurations skuProfile.vmSizes",
    ),
    ...references(`
      networkInterfaces applicationSecurityGroups applicationGatewayBackendAddressPools loadBalancerBackendAddressPools
      loadBalancerInboundNatPools subgroups virtualMachines
    `),
    ...keyedBy("sourceVault.id", "osProfile.secrets"),
    ...keyedBy("certificateUrl", "vaultCertificates"),
    ...keyedBy("settingName", "additionalUnattendContent"),
    ...keyedBy("protocol", "winRM.listeners"),
    ...keyedBy("packageReferenceId", "galleryApplications"),
    ...keyedBy("type", "lifecycleHooks"),
    ...sets("provisionAfterExtensions intent.vmSizes vhdContainers excludeExtensions"),
    ...unordered("publicKeys ipTags includeZones excludeZones"),
    ...ordered("dnsServers encryptionSettings scaleInPolicy.rules statuses substatuses"),
  },
  "Microsoft.ContainerInstance": {
    ...named("containers initContainers environmentVariables volumes extensions httpHeaders"),
    ...references("subnetIds"),
    ...keyedBy(["name", "mountPath"], "volumeMounts"),
    ...keyedBy("port", "ports"),
    ...keyedBy("server", "imageRegistryCredentials"),
    ...unordered("capabilities.add capabilities.drop"),
    ...ordered("command nameServers"),
  },
  "Microsoft.ContainerService": {
    ...named(
      "podIdentityProfile.userAssignedIdentities userAssignedIdentityExceptions egressGateways privateLinkResources",
    ),
    publicIPs: { preferredKeys: [["id"], "value"] },
    publicIPPrefixes: { preferredKeys: [["id"], "value"] },
    ...keyedBy("portStart portEnd protocol", "allowedHostPorts"),
    ...keyedBy("size", "scale.manual scale.autoscale"),
    ...keyedBy("mode", "ingressGateways"),
    ...keyedBy("azureContainerRegistry", "securityGating.identities"),
    ...sets("allowedUnsafeSysctls noProxy"),
    ...unordered("publicKeys nodePublicIPTags customCATrustCertificates istio.revisions requiredMembers"),
    // The first family, and its range, is the cluster's primary one.
    ...ordered("ipFamilies podCidrs serviceCidrs"),
  },
  "Microsoft.DesktopVirtualization": keyedBy("dayOfWeek hour", "maintenanceWindows"),
  "Microsoft.KubernetesConfiguration": ordered("statuses"),
  "Microsoft.VirtualMachineImages": {
    ...keyedBy("runOutputName", "distribute"),
    ...named("targetRegions"),
    ...sets("replicationRegions vmProfile.userAssignedIdentities"),
    ...unordered("validExitCodes"),
    ...ordered("customize inVMValidations inline filters additionalDataDisks"),
  },
  "Microsoft.Web": {
    ...named(`
      sku.capabilities installScripts storageMounts rampUpRules ipSecurityRestrictions scmIpSecurityRestrictions alwaysReady
    `),
    ...keyedBy("registryKey", "registryAdapters"),
    ...keyedBy("extension", "handlerMappings"),
    ...keyedBy("virtualPath", "virtualDirectories"),
    ...exactSets("ipSecurityRestrictions[].headers.* scmIpSecurityRestrictions[].headers.*"),
    ...unordered("sku.locations triggers.statusCodes statusCodesRange slowRequestsWithPath"),
    ...ordered("dnsServers"),
  },
  "Microsoft.Web/sites/config": SITE_CONFIG,
  "Microsoft.Web/sites/slots/config": SITE_CONFIG,
};
