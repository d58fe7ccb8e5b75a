// Runs oidc-provider, a third party's sign-in service, with its own pages.
// It prints its address once it listens.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1", () => {
  const address = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(address, {
    clients: [{
      client_id: "tv", client_name: "Living room TV", token_endpoint_auth_method: "none",
      grant_types: ["urn:ietf:params:oauth:grant-type:device_code"], response_types: [], redirect_uris: [],
    }],
    features: { deviceFlow: { enabled: true } },
    cookies: { keys: ["for tests only"] },
  });
  server.on("request", provider.callback());
  console.log(address);
});
