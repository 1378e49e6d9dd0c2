// The task that both pools run, on a worker thread.
const bcrypt = require('bcryptjs');

module.exports = ({ password, hash }) => bcrypt.compareSync(password, hash);
