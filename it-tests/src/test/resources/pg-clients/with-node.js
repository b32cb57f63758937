// Prints what node-postgres sees, which must be the same with and without Unknot.
const { Client } = require('pg');
const Cursor = require('pg-cursor');

const totals = `SELECT c.id, c.name, (SELECT sum(o.total) FROM orders o WHERE o.customer = c.id) AS spent
  FROM customers c WHERE c.id > $1 ORDER BY c.id`;
const show = (result) => console.log(JSON.stringify([result.command, result.rowCount, result.fields, result.rows]));

async function main() {
  const db = new Client();
  await db.connect();
  db.on('notification', (note) => console.log(note.channel, note.payload));
  show(await db.query(totals, [3]));
  show(await db.query(totals.replace('$1', '5')));
  for (const least of [1, null, 8]) {
    show(await db.query({ name: 'totals', text: totals, values: [least] }));
  }
  (await db.query('SELECT 1 AS a; SELECT 2 AS b')).forEach(show);
  await db.query(totals.replace('c.name', 'c.nope'), [1]).catch((error) => console.log(error.code, error.position));
  const cursor = db.query(new Cursor(totals, [0]));
  console.log(await cursor.read(3), await cursor.read(30));
  await cursor.close();
  await db.query("LISTEN news; NOTIFY news, 'hello'");
  await db.end();
  console.log('done');
}

main();
