// Plays by docs/protocol.md, with the stock client at its defaults. Usage: node play.mjs URL
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { io } from "socket.io-client";

async function until(look) {
  for (let tries = 0; tries < 3000; tries++) {
    if (look()) return look();
    await sleep(10);
  }
  assert.fail(`It never happened: ${look}`);
}

async function join(auth = {}) {
  const socket = io(process.argv[2], { auth, forceNew: true });
  const guest = { socket, entities: new Map(), rows: [], chunks: [], views: 0 };
  for (const event of ["assignSoulId", "availableActions", "actionResult", "goodbye"])
    socket.on(event, (payload) => (guest[event] = payload));
  socket.on("resumeToken", (token) => (socket.auth = { token }));
  socket.on("connect", () => socket.emit("requestState"));
  socket.on("gameStateUpdate", ({ full, motions, entities = [], gone = [], chunks = [] }) => {
    if (full) guest.entities.clear(), guest.views++;
    for (const id of gone) guest.entities.delete(id);
    for (const entity of entities) guest.entities.set(entity.id, entity);
    guest.rows.push(...motions.map((row) => JSON.stringify(row)));
    guest.chunks.push(...chunks);
  });
  await until(() => guest.views && guest.availableActions);
  return guest;
}

const [mover, bystander] = [await join(), await join()];
const soul = mover.assignSoulId;
assert.equal(mover.chunks.length, 25);
await until(() => bystander.entities.get(soul)?.player);

const [walk] = mover.availableActions;
const [[name, { format }]] = Object.entries(walk.parameters.properties);
assert.equal(format, "direction");
const step = (direction, id) => ({ artifactId: walk.artifactId, args: { [name]: direction }, id });
const walked = await mover.socket.emitWithAck("performAction", step([0, 1], "first"));
assert.equal(walked.motion[0], soul);
await until(() => bystander.rows.includes(JSON.stringify(walked.motion)));

bystander.socket.emit("performAction", step([1, 0]));
assert.equal((await until(() => bystander.actionResult)).success, false); // it is not the bystander's
assert.ok((await mover.socket.emitWithAck("command", { name: "villagers" })).data.length);
assert.match((await mover.socket.emitWithAck("command", { name: "openToFriends" })).message, /Only the host/);

mover.socket.io.engine.close(); // the client comes back by itself
await until(() => mover.views === 2);
assert.equal(mover.assignSoulId, soul);
assert.deepEqual(await mover.socket.emitWithAck("performAction", step([0, 1], "first")), walked);

assert.equal((await join(mover.socket.auth)).assignSoulId, soul);
await until(() => mover.goodbye && !mover.socket.active); // and does not take the soul back
console.log("played");
process.exit();
