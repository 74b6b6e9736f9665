// A checksum, one bit at a time.
let crc = 0xffffffff;
for (let i = 0; i < 2000000; i++) {
  crc ^= (i | (i << 3)) & 0xff;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
}
console.log(~crc >>> 0);
