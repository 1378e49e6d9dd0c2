'use strict';
const { ChildProcess, fork, spawn } = require('./child.js');
const { exec, execFile } = require('./exec.js');
const { execFileSync, execSync, spawnSync } = require('./sync.js');

module.exports = { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
