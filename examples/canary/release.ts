// One step of a release: VERSION gets WEIGHT percent of the traffic, and STABLE the rest. A weight of 0 aborts.
import { env, existing, replace, Stack } from "graft-iac";
import { ContainerApp } from "graft-iac/azure/app";

const version = env("VERSION");
const weight = Number(env("WEIGHT"));
const shares = [{ revisionName: `web--${version}`, weight }];
if (weight < 100) shares.push({ revisionName: `web--${env("STABLE")}`, weight: 100 - weight });

const stack = new Stack("release");

ContainerApp.existing(stack, "web", {
  resourceGroup: "rg-shop",
  template: {
    revisionSuffix: replace(version),
    // With existing(), a mistyped name is an error and not a second container.
    containers: [existing({ name: "web", image: replace(`crshop.azurecr.io/web:${version}`) })],
  },
  configuration: { ingress: { traffic: replace(shares.filter((share) => share.weight > 0)) } },
});

export default stack;
