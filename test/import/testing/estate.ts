import { expect } from "vitest";
import { useEstate } from "../../harness/estate.js";
import { useImports } from "./programs.js";

/** A group on the emulator to fill by hand and to import. */
export function useImportedEstate() {
  const estate = useEstate();
  const importAndPlan = useImports();
  const location = "westeurope";

  const put = (path, properties = {}, rest = {}) =>
    estate.byHand("PUT", path, { location, properties, ...rest });
  const network = (name, octet, subnets = []) =>
    put(`Network/virtualNetworks/${name}`, {
      addressSpace: { addressPrefixes: [`10.${octet}.0.0/16`] },
      subnets,
    });

  /** Imports with the Reader role, and checks that the program plans no change. */
  async function imported(...paths) {
    const options = { ...estate.options, credential: estate.azure.readerCredential };
    const { text, changes } = await importAndPlan(paths.map(estate.id), options);
    expect(changes, text).toEqual([]);
    return text;
  }

  async function app(container, configuration = {}, rest = {}) {
    await put("App/managedEnvironments/cae");
    const template = { containers: [{ name: "web", image: "web:42", ...container }] };
    await put(
      "App/containerApps/web",
      { environmentId: estate.id("App/managedEnvironments/cae"), configuration, template },
      rest,
    );
  }

  return { estate, importAndPlan, put, network, app, imported };
}
