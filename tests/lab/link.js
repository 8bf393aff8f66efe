// A link between the browser and a test's server, which can be as slow as the test likes.
import { once } from "node:events";
import { createServer, request as forward } from "node:http";

export async function startLink(target) {
  let holds = () => false;
  let held = [];
  const proxy = createServer((request, response) => {
    const { method, url, headers } = request;
    function pass() {
      const onward = forward(target + url, { method, headers, agent: false }, (reply) => {
        response.writeHead(reply.statusCode, reply.headers);
        reply.pipe(response);
      });
      onward.on("error", () => response.destroy());
      response.on("close", () => onward.destroy());
      request.pipe(onward);
    }
    if (holds(`${method} ${url}`)) held.push(pass);
    else pass();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    /** Keeps back the requests whose method and URL match. */
    hold(pattern) {
      holds = (line) => pattern.test(line);
    },
    isHolding: () => held.length > 0,
    release() {
      holds = () => false;
      held.forEach((pass) => pass());
      held = [];
    },
    stop() {
      proxy.close();
      proxy.closeAllConnections();
    },
  };
}
