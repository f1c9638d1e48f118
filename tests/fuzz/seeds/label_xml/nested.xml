<?xml version="1.0"?>
<!-- c -->
<labels xmlns="x"><label name="a&amp;&#233;"><label name='b'/></label></labels>
