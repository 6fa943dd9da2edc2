import { Stack, secret } from "graft-iac";
import { ResourceGroup } from "graft-iac/azure/resources";
import { Site } from "graft-iac/azure/web";
import { LOCATION, settingsOf, uniqueName } from "./shape.js";

const stack = new Stack("settings", { location: LOCATION });

const appSettings = settingsOf(Number(process.env.BENCH_SIZE)).map(({ name, value }) => ({
  name,
  value: secret(value),
}));
new Site(stack, uniqueName("shop-"), {
  resourceGroup: new ResourceGroup(stack, "rg-settings"),
  siteConfig: { appSettings },
});

export default stack;
