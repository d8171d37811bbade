<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="rock" tilewidth="16" tileheight="16" spacing="0" margin="0" tilecount="4" columns="2">
 <image source="rock.png" width="32" height="32"/>
 <tileoffset x="0" y="0"/>
 <tile id="0">
  <properties><property name="collides" type="bool" value="true"/></properties>
  <animation><frame tileid="0" duration="100"/><frame tileid="3" duration="100"/></animation>
 </tile>
 <tile id="1">
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="2" type="ladder"/>
</tileset>
