// Starts a server on a free port of the loopback, and prints the port.
'use strict';

module.exports = (server) => server.listen(0, '127.0.0.1', 16384, () => console.log(String(server.address().port)));
