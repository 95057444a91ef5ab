<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="keep" tilewidth="48" tileheight="48" tilecount="104" columns="8">
 <image source="../art/keep_tiles.png" width="384" height="624"/>
 <tile id="61" type="Spikes">
  <objectgroup draworder="index" id="2">
   <object id="1" type="area" x="12" y="12" width="24" height="24"/>
  </objectgroup>
 </tile>
 <tile id="64">
  <animation>
   <frame tileid="64" duration="120"/>
   <frame tileid="65" duration="120"/>
   <frame tileid="66" duration="120"/>
   <frame tileid="67" duration="120"/>
  </animation>
 </tile>
 <tile id="72" type="Water">
  <animation>
   <frame tileid="72" duration="320"/>
   <frame tileid="81" duration="320"/>
   <frame tileid="90" duration="320"/>
  </animation>
 </tile>
 <tile id="73" type="Water">
  <animation>
   <frame tileid="73" duration="320"/>
   <frame tileid="82" duration="320"/>
   <frame tileid="91" duration="320"/>
  </animation>
 </tile>
 <tile id="74" type="Water">
  <animation>
   <frame tileid="74" duration="320"/>
   <frame tileid="83" duration="320"/>
   <frame tileid="92" duration="320"/>
  </animation>
 </tile>
 <tile id="75" type="Water">
  <animation>
   <frame tileid="75" duration="320"/>
   <frame tileid="84" duration="320"/>
   <frame tileid="93" duration="320"/>
  </animation>
 </tile>
 <tile id="76" type="Water">
  <animation>
   <frame tileid="76" duration="320"/>
   <frame tileid="85" duration="320"/>
   <frame tileid="94" duration="320"/>
  </animation>
 </tile>
 <tile id="77" type="Water">
  <animation>
   <frame tileid="77" duration="320"/>
   <frame tileid="86" duration="320"/>
   <frame tileid="95" duration="320"/>
  </animation>
 </tile>
 <tile id="78" type="Water">
  <animation>
   <frame tileid="78" duration="320"/>
   <frame tileid="87" duration="320"/>
   <frame tileid="96" duration="320"/>
  </animation>
 </tile>
 <tile id="79" type="Water">
  <animation>
   <frame tileid="79" duration="320"/>
   <frame tileid="88" duration="320"/>
   <frame tileid="97" duration="320"/>
  </animation>
 </tile>
 <tile id="80" type="Water">
  <animation>
   <frame tileid="80" duration="320"/>
   <frame tileid="89" duration="320"/>
   <frame tileid="98" duration="320"/>
  </animation>
 </tile>
</tileset>
