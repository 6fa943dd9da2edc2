// The operations team's stack: where logs and alerts go, and what every team's group must have.
import { Stack } from "graft-iac";
import { Lock, PolicyAssignment } from "graft-iac/azure/authorization";
import { ActionGroup, DiagnosticSetting } from "graft-iac/azure/insights";
import { Workspace } from "graft-iac/azure/operationalinsights";
import { ResourceGroup } from "graft-iac/azure/resources";

export const location = "swedencentral";

const ALLOWED_LOCATIONS =
  "/providers/Microsoft.Authorization/policyDefinitions/e56962a6-4747-49cd-b67b-bf8b01975c4c";

export interface Management {
  readonly stack: Stack;
  readonly workspaceId: string;
  readonly actionGroupId: string;
}

/** A resource group with the policy that keeps its resources in the landing zone's region. */
export function governedGroup(stack: Stack, name: string): ResourceGroup {
  const group = new ResourceGroup(stack, name);
  new PolicyAssignment(stack, "allowed-locations", {
    scope: group,
    policyDefinitionId: ALLOWED_LOCATIONS,
    parameters: { listOfAllowedLocations: { value: [location] } },
  });
  return group;
}

/** Sends some categories of a resource's logs to the shared workspace. People may switch on more. */
export function sendLogs(
  stack: Stack,
  scope: string,
  { workspaceId }: Management,
  categories: string[],
): void {
  const logs = categories.map((category) => ({ category, enabled: true }));
  new DiagnosticSetting(stack, "to-workspace", { scope, workspaceId, logs });
}

export function managementStack(): Management {
  const stack = new Stack("management", { location });
  const resourceGroup = governedGroup(stack, "rg-management");

  const workspace = new Workspace(stack, "log-platform", { resourceGroup, retentionInDays: 90 });
  new Lock(stack, "keep", { scope: workspace, level: "CanNotDelete", notes: "Holds the audit logs." });

  const onCall = new ActionGroup(stack, "ag-on-call", {
    resourceGroup,
    location: "global",
    groupShortName: "on-call",
    enabled: true,
    emailReceivers: [{ name: "operations", emailAddress: "operations@example.com" }],
  });

  return { stack, workspaceId: workspace.id, actionGroupId: onCall.id };
}
