import type { Path } from "#core";
import { isList, isObject, type Json, memberOf } from "#core";
import { liesIn, textAt, withMember } from "../base/documents.js";
import { ETAG_SENT } from "./guarantees.js";
import { propertiesOf } from "./interpretations.js";
import { each, type Fields, type Found, type Part, type Profile, type Reader, under } from "./profile.js";
import type { Section } from "./site-settings.js";
import { revealSettings, SECTIONS, SETTING_FIELDS, SETTING_PARTS, SITE_CONFIG } from "./site-settings.js";
import { caseless, commaSet, ofText, quantity } from "./spellings.js";

const RESTRICTIONS = ["ipSecurityRestrictions", "scmIpSecurityRestrictions"];

/** Azure shows the default action as a last rule, which nobody wrote. */
const isDefaultAction = (rule: Json): boolean => textAt(rule, "priority") === "2147483647";

/** A site's own read shows `null` for most of `siteConfig`. `config/web` has it all, but for the settings. */
async function withConfig(site: Found, { client, id, apiVersion, options }: Reader): Promise<Found> {
  const web = await client.read(`${id.id}/config/web`, apiVersion, options);
  const members = [memberOf(site.body, ...SITE_CONFIG), memberOf(web?.body, "properties")]
    .flatMap((config) => Object.entries(isObject(config) ? config : {}))
    .filter(([name, value]) => value !== null && !SECTIONS.some(({ list }) => list === name))
    .map(([name, value]) => [
      name,
      RESTRICTIONS.includes(name) && isList(value) ? value.filter((rule) => !isDefaultAction(rule)) : value,
    ]);
  return { ...site, body: withMember(site.body, SITE_CONFIG, Object.fromEntries(members)) };
}

const readSite = ({ client, id, apiVersion, options }: Reader): Promise<Found | undefined> =>
  client.read(id.id, apiVersion, options);

async function read(reader: Reader): Promise<Found | undefined> {
  const site = await readSite(reader);
  return site && withConfig(site, reader);
}

/** A whole site takes five requests. One whose stack claims only settings takes one, and its share of a list. */
async function glance(
  places: readonly Path[],
  listed: Found | undefined,
  reader: Reader,
): Promise<Found | undefined> {
  const pathOf = ({ list }: Section): string[] => [...SITE_CONFIG, list];
  const inConfig = places.filter(
    (path) => liesIn(path, SITE_CONFIG.slice(0, path.length)) && path.length > 0,
  );
  if (inConfig.some(({ length }) => length <= SITE_CONFIG.length)) return undefined;
  const sections = SECTIONS.filter((section) => inConfig.some((path) => liesIn(path, pathOf(section))));
  const others = inConfig.filter((path) => !sections.some((section) => liesIn(path, pathOf(section))));
  const own = listed ?? (await readSite(reader));
  if (!own) return undefined;
  const bare = { ...own, body: withMember(own.body, SITE_CONFIG, undefined) };
  const site = others.length > 0 ? await withConfig(listed ? bare : own, reader) : bare;
  const body = await revealSettings(site.body, reader, sections);
  const whole = [...sections.map(pathOf), ...others.map((path) => path.slice(0, SITE_CONFIG.length + 1))];
  return body && { ...site, body, glance: { whole } };
}

const web: Part = {
  at: SITE_CONFIG.join("."),
  resource: { segment: "config/web", bodyOf: (properties) => ({ properties }) },
  calls: "PATCH `config/web`",
  keptIfOmitted: true,
  patched: true,
  writes: ({ after = {} }) => [{ method: "PATCH", segment: "config/web", body: { properties: after } }],
};

/** In `DOCKER|registry/image:Tag`, only the part before the bar is Azure's word. */
const runtime = ofText((text) => text.replace(/^[^|]*/, (stack) => stack.toLowerCase()));

const CONFIG: Fields = {
  ...SETTING_FIELDS,
  ...each(["linuxFxVersion", "windowsFxVersion"], { required: true, spelling: runtime }),
  ...each(["appCommandLine", "healthCheckPath"], { default: "" }),
  ...each(
    [
      "acrUseManagedIdentityCreds",
      "autoHealEnabled",
      "detailedErrorLoggingEnabled",
      "httpLoggingEnabled",
      "localMySqlEnabled",
      "remoteDebuggingEnabled",
      "requestTracingEnabled",
      "scmIpSecurityRestrictionsUseMain",
      "vnetRouteAllEnabled",
      "webSocketsEnabled",
      "alwaysOn",
      "http20Enabled",
      "cors.supportCredentials",
    ],
    { default: false },
  ),
  ...each(["minTlsVersion", "scmMinTlsVersion"], { default: "1.2" }),
  http20ProxyFlag: { default: 0 },
  ftpsState: { default: "FtpsOnly" },
  // Their defaults follow from the plan and the kind of site.
  ...each(
    [
      "numberOfWorkers",
      "minimumElasticInstanceCount",
      "preWarmedInstanceCount",
      "functionAppScaleLimit",
      "netFrameworkVersion",
      "use32BitWorkerProcess",
    ],
    { serviceOwned: true },
  ),
  defaultDocuments: { key: "none", serviceOwned: true },
  virtualApplications: { key: ["virtualPath"], serviceOwned: true },
  "cors.allowedOrigins": { key: "value" },
  ...each(["publishingUsername", "siteAuthEnabled", "siteAuthSettings", "machineKey"], { readOnly: true }),
  "azureStorageAccounts.*.accessKey": { secret: true, hidden: "never", heldIf: () => true },
};

const SITE: Omit<Profile, "type"> = {
  uncatalogued: ["siteAuthEnabled", "siteAuthSettings"],
  guarantee: `${ETAG_SENT} Settings and connection strings have no etag and are replaced as one dictionary, so another writer can slip between Graft's read and its write.`,
  read,
  reveal: revealSettings,
  glance,
  parts: [...SETTING_PARTS, web],
  patch: {
    covers: [
      "identity",
      ...["enabled", "httpsOnly", "serverFarmId", "publicNetworkAccess", "keyVaultReferenceIdentity"].map(
        (name) => `properties.${name}`,
      ),
    ],
    resets: true,
  },
  fields: {
    kind: { serviceOwned: true, required: true, spelling: commaSet },
    ...under("properties", {
      // `config/web`, declared as a resource, has the same in its `properties`.
      siteConfig: { required: true, interpret: (declared) => propertiesOf(declared) ?? declared },
      ...under("siteConfig", CONFIG),
      ...each(["serverFarmId", "reserved", "containerSize", "clientAffinityEnabled"], {
        serviceOwned: true,
        required: true,
      }),
      hostNameSslStates: { key: ["name"], serviceOwned: true },
      "hostNameSslStates[].toUpdate": { hidden: "never" },
      ...each(["httpsOnly", "clientCertEnabled", "hostNamesDisabled", "scmSiteAlsoStopped", "hyperV"], {
        default: false,
      }),
      ...each(
        [
          "isXenon",
          "clientAffinityProxyEnabled",
          "endToEndEncryptionEnabled",
          "storageAccountRequired",
          "outboundVnetRouting.*",
        ],
        { default: false },
      ),
      ipMode: { default: "IPv4" },
      redundancyMode: { default: "None" },
      dailyMemoryTimeQuota: { default: 0 },
      customDomainVerificationId: { serviceOwned: true },
      enabled: { default: true },
      clientCertMode: { default: "Required" },
      publicNetworkAccess: { default: "Enabled", spelling: caseless },
      keyVaultReferenceIdentity: { default: "SystemAssigned", spelling: caseless },
      "resourceConfig.memory": { spelling: quantity },
      lastModifiedTimeUtc: { readOnly: true, volatile: true },
      cloningInfo: { hidden: "never" },
    }),
  },
};

export const site: Profile = { ...SITE, type: "Microsoft.Web/sites", contains: [{ segment: "slots" }] };
export const slot: Profile = { ...SITE, type: "Microsoft.Web/sites/slots", contains: [] };
